import { type Inputs, useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { onStorageChange, recall } from "../../element/seat-storage.ts";
import { say } from "../words/say.ts";
import { describeError, type Wording } from "./errors.ts";

/** Starts listening for changes, and gives the function that stops it. */
type Subscribe = (listener: () => void) => () => void;

/** The value of `read`, which is plain data and is read afresh each time, so that no stale copy can be drawn. */
function useWatched<T>(subscribe: Subscribe, read: () => T): T {
  const [, redraw] = useState({});
  const value = read();
  const drawn = JSON.stringify(value);
  useLayoutEffect(() => subscribe(() => JSON.stringify(read()) === drawn || redraw({})));
  return value;
}

function onEvent(type: string): Subscribe {
  return (listener) => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  };
}

export function useHash(): string {
  return useWatched(onEvent("hashchange"), () => location.hash);
}

export function useIsVisible(): boolean {
  return useWatched(onEvent("visibilitychange"), () => !document.hidden);
}

/** Something that is read from localStorage, which any tab may change. */
export function useFromStorage<T>(read: () => T): T {
  return useWatched(onStorageChange, read);
}

export function useStored<T>(name: string): T | undefined {
  return useFromStorage(() => recall<T>(name));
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
  /** Does nothing while the last work is under way, so that a double click counts once. */
  run(work: () => Promise<unknown>, wording?: Wording): void;
  /** Takes the error away, once it no longer applies. */
  clear(): void;
}

export function useAction(): Action {
  const [state, setState] = useState({ busy: false, error: "" });
  const isRunning = useRef(false);
  return {
    ...state,
    clear: () => setState((old) => (old.error ? { ...old, error: "" } : old)),
    async run(work, wording) {
      if (isRunning.current) return;
      isRunning.current = true;
      setState({ busy: true, error: "" });
      const error = await work().then(
        () => "",
        (thrown) => describeError(thrown, wording),
      );
      isRunning.current = false;
      setState({ busy: false, error });
    },
  };
}

/**
 * Names the tab after its `page`. While people are waiting for the visitor in some games, which are `awaited`, its icon
 * turns red too, since a narrow tab shows no title.
 */
export function useTitle(page?: string, awaited = 0): void {
  const title = page ? say("site.title", { page }) : say(awaited ? "site.titleCount" : "site.name", { count: awaited });
  useEffect(() => {
    document.title = title;
    document.querySelector("link[rel=icon]")?.setAttribute("href", awaited ? "/icon-turn.svg" : "/icon.svg");
  }, [title, awaited]);
}
