import { type Inputs, useEffect, useRef, useState } from "preact/hooks";
import type { BattleshipError } from "../../client/index.ts";
import { plainly } from "../element/trouble.ts";

/** `worded` replaces the messages of the codes that it has. */
export function describeError(error: unknown, worded: Readonly<Record<string, string>> = {}): string {
  const { code, message, errors } = error as BattleshipError;
  if (code === "unauthorized" && !worded[code]) return "Your key no longer works. Sign in again with the new one.";
  // The element's plain words are about games, and these refusals may be about anything.
  return worded[code] ?? (errors?.length || code === "wrong_phase" || code === "not_found" ? message : plainly(error));
}

/** The value of `read`, now and after each event of this type. */
function useEvent<T>(type: string, read: () => T): T {
  const [, redraw] = useState({});
  useEffect(() => {
    const listener = (): void => redraw({});
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  }, [type]);
  return read();
}

export function useHash(): string {
  return useEvent("hashchange", () => location.hash);
}

export function useIsVisible(): boolean {
  return useEvent("visibilitychange", () => !document.hidden);
}

export interface Loaded<T> {
  readonly value?: T;
  readonly error?: unknown;
}

/**
 * Runs `load` whenever the inputs change, and aborts the run before. It may `show` any number of values.
 * While it is `paused`, nothing runs and the last value stays.
 */
export function useLoad<T>(
  load: (show: (value: T) => void, signal: AbortSignal) => unknown,
  inputs: Inputs,
  paused = false,
): Loaded<T> {
  const [state, setState] = useState<Loaded<T> & { readonly inputs: Inputs }>({ inputs });
  useEffect(() => {
    const stop = new AbortController();
    const set = (loaded: Loaded<T>): unknown => stop.signal.aborted || setState({ ...loaded, inputs });
    const run = async (): Promise<unknown> => load((value) => set({ value }), stop.signal);
    if (!paused) run().catch((error) => set({ error }));
    return () => stop.abort();
  }, [...inputs, paused]);
  return inputs.every((input, index) => input === state.inputs[index]) ? state : {};
}

export interface Action {
  readonly busy: boolean;
  readonly error: string;
  /** Does nothing while the last is under way, so that a double click counts once. */
  run(work: () => Promise<unknown>, worded?: Readonly<Record<string, string>>): void;
}

export function useAction(): Action {
  const [state, setState] = useState({ busy: false, error: "" });
  const isRunning = useRef(false);
  return {
    ...state,
    async run(work, worded) {
      if (isRunning.current) return;
      isRunning.current = true;
      setState({ busy: true, error: "" });
      const error = await work().then(
        () => "",
        (thrown) => describeError(thrown, worded),
      );
      isRunning.current = false;
      setState({ busy: false, error });
    },
  };
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = title;
  }, [title]);
}
