import type { GameRecord } from "../../client/index.ts";
import { beforeGameView } from "../views/before-game.ts";
import { button, h, render } from "../views/dom.ts";
import { gameView } from "../views/game.ts";
import { showTimeLeft } from "../views/status.ts";
import styles from "../views/styles.css";
import { ATTRIBUTES, warnOfStrayAttributes } from "./attributes.ts";
import { GamePicker, type Seating } from "./game-picker.ts";
import { addressOf, linkFor } from "./page-address.ts";

export type { Seating };

// Lets a server that renders pages import this module.
const Base = globalThis.HTMLElement ?? Object;

/**
 * A whole game. Importing this module defines it.
 * @example <battleship-game preset="classic" level="hard"></battleship-game>
 */
export class BattleshipGame extends Base {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  /** For the server's own pages, which take seats as a player. */
  declare seating?: Seating;
  readonly #root = this.attachShadow({ mode: "open" });
  readonly #picker = new GamePicker(this, {
    changed: () => this.#render(),
    emit: (type, detail) =>
      void this.dispatchEvent(new CustomEvent(`battleship-${type}`, { detail, bubbles: true, composed: true })),
  });
  #record: GameRecord | null = null;
  /** What is to be shown has changed, and the next microtask will see to it. */
  #stale = false;
  #isShowing = false;
  #clock = 0;
  /** The focus was lost with a control that went away, and nothing has been there to take it. */
  #focusAdrift = false;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root.adoptedStyleSheets = [sheet];
    for (const type of ["mousedown", "click"]) this.#root.addEventListener(type, ignoreSecondClick, true);
    // A page may have set the property before this script ran, which hides the setter.
    if (Object.hasOwn(this, "record")) {
      this.#record = this.record;
      Reflect.deleteProperty(this, "record");
    }
  }

  /** A finished game's `{game, events}`, to replay with no server. `null` goes back to the attributes. */
  get record(): GameRecord | null {
    return this.#record;
  }

  set record(record: GameRecord | null) {
    this.#record = record;
    this.#refresh();
  }

  /** Leaves the current game and starts a new one from the attributes. */
  start(): void {
    this.#stale = false;
    this.#isShowing = true;
    this.#record = null;
    this.#picker.start();
  }

  connectedCallback(): void {
    addEventListener("hashchange", this.#followLink);
    this.#clock = setInterval(() => showTimeLeft(this.#root, this.#picker.session), 500);
    if (!this.#isShowing) this.#refresh();
  }

  disconnectedCallback(): void {
    removeEventListener("hashchange", this.#followLink);
    clearInterval(this.#clock);
    // An element that is only being moved is back at once, and keeps its game.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#isShowing = false;
      this.#picker.stop();
    });
  }

  attributeChangedCallback(_name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    // The address would otherwise go on naming the old game.
    if (this.#isShowing && linkFor(this)) history.replaceState(history.state, "", addressOf(this));
    this.#refresh();
  }

  /** Attributes that are set together cause one change of game. */
  #refresh(): void {
    this.#stale = true;
    queueMicrotask(() => {
      if (!this.#stale || !this.isConnected) return;
      this.#stale = false;
      this.#isShowing = true;
      warnOfStrayAttributes(this);
      if (this.#record) this.#picker.replay(this.#record);
      else this.#picker.resume();
    });
  }

  readonly #followLink = (): void => {
    if (linkFor(this)) this.#refresh();
  };

  #render(): void {
    const root = this.#root;
    const picker = this.#picker;
    const { session, left } = picker;
    const hadFocus = root.activeElement || (this.#focusAdrift && document.activeElement === document.body);
    const exits = {
      newGame: picker.mayCreate && button("New game", () => this.start(), { part: "new-game" }),
      goBack: left && button("Back to your other game", () => picker.show(left.id), { part: "other-game" }),
      searchAgain: () => this.start(),
      show: (id: string) => picker.show(id),
      linkTo: addressOf.bind(null, this),
    };
    render(root, [session ? gameView(session, exits) : h("div.game", {}, beforeGameView(picker, exits))]);
    showTimeLeft(root, session);
    if (hadFocus && !root.activeElement)
      root.querySelector<HTMLElement>("[role=grid] [tabindex='0']")?.focus({ preventScroll: true });
    this.#focusAdrift = Boolean(hadFocus && !root.activeElement);
  }
}

/** The second click of a pair lands on whatever the first brought up, such as a confirmation or the enemy's waters. */
function ignoreSecondClick(event: Event): void {
  if (
    (event as MouseEvent).detail < 2 ||
    !(event.target as Element).closest?.("button:not([data-repeats]), [role=grid], [type=range]")
  )
    return;
  event.preventDefault();
  event.stopPropagation();
}

if (globalThis.customElements && !customElements.get("battleship-game"))
  customElements.define("battleship-game", BattleshipGame);

declare global {
  interface HTMLElementTagNameMap {
    "battleship-game": BattleshipGame;
  }
}
