// The small controls that pages share.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { say } from "../words/say.ts";

export function Problem({ children }: { readonly children: ComponentChildren }): VNode | null {
  return children ? (
    <p class="error" role="alert">
      {children}
    </p>
  ) : null;
}

/** Text to be passed on, such as a link or a key. */
export function CopyField({ label, value }: { readonly label: string; readonly value: string }): VNode {
  const [notice, setNotice] = useState("");
  const copy = async (): Promise<void> => navigator.clipboard.writeText(value);
  return (
    <div class="row">
      <label class="field">
        {label}
        <input dir="ltr" readOnly value={value} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <button
        type="button"
        onClick={() =>
          copy().then(
            () => setNotice(say("site.copied")),
            () => setNotice(say("site.copyByHand")),
          )
        }
      >
        {say("site.copy")}
      </button>
      <span class="note" role="status">
        {notice}
      </span>
    </div>
  );
}

/** A button for what cannot be undone. Once pressed it turns into "Never mind", so that a second tap does no harm. */
export function Confirm({
  label,
  really,
  onConfirm,
}: {
  readonly label: string;
  readonly really: string;
  readonly onConfirm: () => void;
}): VNode {
  const [isArmed, setArmed] = useState(false);
  const confirm = (): void => {
    setArmed(false);
    onConfirm();
  };
  return (
    <span class="row">
      <button type="button" onClick={() => setArmed(!isArmed)}>
        {isArmed ? say("site.neverMind") : label}
      </button>
      {isArmed && (
        <button type="button" class="danger" onClick={confirm}>
          {really}
        </button>
      )}
    </span>
  );
}

export function Choice<Value extends string>(props: {
  readonly legend: string;
  readonly value: Value;
  readonly options: readonly (readonly [value: Value, label: string])[];
  readonly disabled?: boolean;
  readonly onChoose: (value: Value) => void;
}): VNode {
  const { legend, value, options, disabled, onChoose } = props;
  return (
    <fieldset disabled={disabled}>
      <legend>{legend}</legend>
      <div class="segments">
        {options.map(([option, words]) => (
          <label key={option}>
            <input type="radio" name={legend} checked={option === value} onChange={() => onChoose(option)} />
            {words}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function Select<Value extends string>(props: {
  readonly label: string;
  readonly value: Value;
  readonly options: readonly (readonly [value: Value, label: string])[];
  readonly onChoose: (value: Value) => void;
}): VNode {
  const { label, value, options, onChoose } = props;
  return (
    <label class="field">
      {label}
      <select value={value} onChange={({ currentTarget }) => onChoose(currentTarget.value as Value)}>
        {options.map(([option, words]) => (
          <option key={option} value={option}>
            {words}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Checkbox(props: {
  readonly checked: boolean;
  readonly disabled?: boolean;
  readonly onChange: (checked: boolean) => void;
  readonly children: ComponentChildren;
}): VNode {
  const { checked, disabled, onChange, children } = props;
  return (
    <label class="check">
      <input type="checkbox" checked={checked} disabled={disabled} onChange={() => onChange(!checked)} />
      {children}
    </label>
  );
}

/** A wide table scrolls inside its card, and not with the page. */
export function Table({ label, children }: { readonly label: string; readonly children: ComponentChildren }): VNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <section class="card table" aria-label={label} tabIndex={0}>
      <table>{children}</table>
    </section>
  );
}

/** The text in one field of the form that is being submitted. */
export function fieldOf({ currentTarget }: Event, name: string): string {
  return String(new FormData(currentTarget as HTMLFormElement).get(name) ?? "").trim();
}
