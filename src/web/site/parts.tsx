// What every page is made of.
import { type ComponentChildren, type FunctionComponent, render, type VNode } from "preact";
import { useState } from "preact/hooks";
import { formatFragment } from "../../client/game/link.ts";
import { useAccount, useServer } from "./account.ts";

/** A page that brings a `main` of its own is put in a `div`. */
export function showPage(Page: FunctionComponent, Holder: "main" | "div" = "main"): void {
  // The second click of a pair lands on whatever the first brought up, such as a confirmation.
  const ignoreSecondClick = (event: MouseEvent): void => {
    if (event.detail < 2 || !(event.target as Element).closest("button")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", ignoreSecondClick, true);
  render(
    <>
      <Header />
      <Holder>
        <Page />
      </Holder>
    </>,
    document.body.appendChild(document.createElement("div")),
  );
}

function Header(): VNode {
  const account = useAccount();
  const { players } = useServer();
  const link = (href: string, label: string): VNode => (
    <a href={href} aria-current={location.pathname === href ? "page" : undefined}>
      {label}
    </a>
  );
  return (
    <header class="masthead">
      <h1>
        <a href="/">
          <img src="/icon.svg" alt="" width="32" height="32" />
          <span>Battleship</span>
        </a>
      </h1>
      <nav aria-label="Site">
        {players && link("/leaderboard", "Ranks")}
        {players && link("/tournament", "Tournaments")}
        {link("/docs", "API")}
        {players && link("/account", account ? `@${account.handle}` : "Sign in")}
      </nav>
    </header>
  );
}

/** A registered name, which looks unlike any that was only typed. */
export function Handle({ handle }: { readonly handle: string }): VNode {
  return (
    <a class="handle" href={`/player#${handle}`}>
      {handle}
    </a>
  );
}

export interface Who {
  readonly name: string;
  readonly player: string | null;
  readonly level?: string | null;
}

export function Name({ name, player, level }: Who): VNode {
  if (player) return <Handle handle={player} />;
  return level ? (
    <span>
      {level} <small class="tag">computer</small>
    </span>
  ) : (
    <bdi>{name}</bdi>
  );
}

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
        <input readOnly value={value} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <button
        type="button"
        onClick={() =>
          copy().then(
            () => setNotice("Copied."),
            () => setNotice("Select the text and copy it."),
          )
        }
      >
        Copy
      </button>
      <span class="note" role="status">
        {notice}
      </span>
    </div>
  );
}

/** A button for what cannot be undone. The way out takes its place, so that a second tap does no harm. */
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
        {isArmed ? "Never mind" : label}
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
  readonly options: readonly Value[];
  readonly disabled?: boolean;
  readonly onChoose: (value: Value) => void;
}): VNode {
  const { legend, value, options, disabled, onChoose } = props;
  return (
    <fieldset disabled={disabled}>
      <legend>{legend}</legend>
      <div class="segments">
        {options.map((option) => (
          <label key={option}>
            <input type="radio" name={legend} checked={option === value} onChange={() => onChoose(option)} />
            {titleOf(option)}
          </label>
        ))}
      </div>
    </fieldset>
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

/** @example titleOf("sea-battle"); // "Sea battle" */
export function titleOf(name: string): string {
  return name[0].toUpperCase() + name.slice(1).replace("-", " ");
}

export function gameHref(id: string, shot?: number): string {
  return `/${formatFragment({ id, shot })}`;
}

/** The text of a form's field. */
export function fieldOf({ currentTarget }: Event, name: string): string {
  return String(new FormData(currentTarget as HTMLFormElement).get(name) ?? "").trim();
}

export function signed(points: number): string {
  return points < 0 ? `−${-points}` : `+${points}`;
}
