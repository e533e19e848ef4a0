import { beforeGameView } from "../views/before-game.ts";
import { button, type Child, h, render } from "../views/dom.ts";
import { gameView } from "../views/game.ts";
import styles from "../views/styles.css";
import { ATTRIBUTES } from "./attributes.ts";
import { GamePicker } from "./game-picker.ts";
import { formatLink, readLink } from "./link.ts";

// Lets a server that renders pages import this module.
const Base = globalThis.HTMLElement ?? Object;

/**
 * A whole game. Importing this module defines it.
 * @example <battleship-game preset="classic" level="hard"></battleship-game>
 */
export class BattleshipGame extends Base {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #picker = new GamePicker(this, {
    changed: () => this.#render(),
    emit: (type, detail) =>
      void this.dispatchEvent(new CustomEvent(`battleship-${type}`, { detail, bubbles: true, composed: true })),
  });
  record: unknown;
  #stale = false;
  #clock = 0;
  /** The focus was lost with a control that went away, and nothing has been there to take it. */
  #focusAdrift = false;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root.adoptedStyleSheets = [sheet];
  }

  /** Leaves the current game and starts a new one from the attributes. */
  start(): void {
    this.#stale = false;
    void this.#picker.start();
  }

  connectedCallback(): void {
    addEventListener("hashchange", this.#followLink);
    this.#clock = setInterval(() => this.#picker.session?.game?.deadline && this.#render(), 500);
    this.attributeChangedCallback();
  }

  disconnectedCallback(): void {
    removeEventListener("hashchange", this.#followLink);
    clearInterval(this.#clock);
    this.#picker.stop();
  }

  /** Attributes that are set together cause one picker. */
  attributeChangedCallback(): void {
    this.#stale = true;
    queueMicrotask(() => {
      if (this.#stale && this.isConnected) void this.#picker.resume();
      this.#stale = false;
    });
  }

  readonly #followLink = (): void => {
    if (readLink(this.#picker.slot)) this.attributeChangedCallback();
  };

  #render(): void {
    const root = this.#root;
    const hadFocus = root.activeElement || (this.#focusAdrift && document.activeElement === document.body);
    render(root, [h("div.game", { "data-busy": this.#picker.session?.busy }, this.#view())]);
    if (hadFocus && !root.activeElement)
      root.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
    this.#focusAdrift = Boolean(hadFocus && !root.activeElement);
  }

  #view(): Child[] {
    const picker = this.#picker;
    const { session, slot } = picker;
    const newGame = button("New game", () => this.start(), { part: "new-game" });
    if (!session?.game) return beforeGameView(picker, this.getAttribute("name") ?? "", newGame);
    const { id, status } = session.game;
    // Reading a secret parses all that is stored, and a running clock renders twice a second.
    const invite = status === "waiting" ? picker.secret("invite", id) : undefined;
    return gameView(session, session.game, {
      inviteLink: invite && formatLink({ id, invite }, slot),
      watchLink: formatLink({ id }, slot),
      newGame,
      rematch: () => picker.rematch(session),
      declineRematch: (next) => picker.declineRematch(session, next),
    });
  }
}

if (globalThis.customElements && !customElements.get("battleship-game"))
  customElements.define("battleship-game", BattleshipGame);

declare global {
  interface HTMLElementTagNameMap {
    "battleship-game": BattleshipGame;
  }
}
