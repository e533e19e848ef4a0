// What the console's views share.
import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { type Loaded, useAction } from "../ui/hooks.ts";

export function formatCount(count: number): string {
  return count.toLocaleString("en");
}

export function When({ time }: { readonly time: string }): VNode {
  return (
    <time dateTime={time}>{new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" })}</time>
  );
}

export function Section({ title, children }: { readonly title: string; readonly children: ComponentChildren }): VNode {
  const id = useId();
  return (
    <section class="stack section" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      {children}
    </section>
  );
}

/** What stands in the place of something that has not come yet, or could not. */
export function Pending({ error }: Loaded<unknown>): VNode {
  return error ? <Problem>{describeError(error)}</Problem> : <p class="note">Loading…</p>;
}

/** A question before something that cannot be undone. */
export interface Question {
  readonly title: ComponentChildren;
  readonly consequence: string;
  /** The words on the button that goes ahead. */
  readonly yes: string;
  readonly work: () => Promise<unknown>;
}

/** `ask` opens a question over the page, and `dialog` is to be drawn anywhere. */
export function useQuestion(): { readonly ask: (question: Question) => void; readonly dialog: VNode | undefined } {
  const [question, ask] = useState<Question>();
  return { ask, dialog: question && <Dialog {...question} onClose={() => ask(undefined)} /> };
}

function Dialog({ title, consequence, yes, work, onClose }: Question & { readonly onClose: () => void }): VNode {
  const [dialog, id] = [useRef<HTMLDialogElement>(null), useId()];
  const { busy, error, run } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  // The second click of a double click on a row's button may land on either of these.
  const onSingleClick = (act: () => void) => (event: MouseEvent) => event.detail < 2 && act();
  return (
    <dialog ref={dialog} class="card" aria-labelledby={id} aria-busy={busy} onClose={onClose}>
      <div class="stack">
        <h3 id={id}>{title}</h3>
        <p>{consequence}</p>
        <Problem>{error}</Problem>
        <div class="row">
          <button type="button" onClick={onSingleClick(close)}>
            Never mind
          </button>
          <button type="button" class="danger" onClick={onSingleClick(() => run(() => work().then(close)))}>
            {yes}
          </button>
        </div>
      </div>
    </dialog>
  );
}

interface RowProps {
  /** Says what the row is. */
  readonly children: ComponentChildren;
  readonly details?: ComponentChildren;
  readonly actions: ComponentChildren;
  /** Takes the whole width, under the rest. */
  readonly below?: ComponentChildren;
}

export function Row({ children, details, actions, below }: RowProps): VNode {
  return (
    <li>
      <div class="what">
        <div>{children}</div>
        <div class="note">{details}</div>
      </div>
      <div class="row actions">{actions}</div>
      {below}
    </li>
  );
}

/** Stands where a row's buttons were. It takes the focus from the dialog, so that a keyboard keeps its place in the list. */
export function Deleted(): VNode {
  const note = useRef<HTMLElement>(null);
  useLayoutEffect(() => void setTimeout(() => note.current?.focus()), []);
  return (
    <strong ref={note} tabIndex={-1}>
      Deleted
    </strong>
  );
}
