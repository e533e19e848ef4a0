import { ATTRIBUTES } from "./attributes.ts";
import { button, type Child, h, render } from "./dom.ts";
import { gameView } from "./game-view.ts";
import { gateView } from "./gate-view.ts";
import { formatLink, readLink } from "./link.ts";
import styles from "./styles.css";
import { Visit } from "./visit.ts";

// Lets a server that renders pages import this module.
const Base = globalThis.HTMLElement ?? Object;

/**
 * A whole game. Importing this module defines it.
 * @example <battleship-game preset="classic" level="hard"></battleship-game>
 */
export class BattleshipGame extends Base {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #visit = new Visit(this, {
    changed: () => this.#render(),
    emit: (type, detail) =>
      void this.dispatchEvent(new CustomEvent(`battleship-${type}`, { detail, bubbles: true, composed: true })),
  });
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
    void this.#visit.start();
  }

  connectedCallback(): void {
    addEventListener("hashchange", this.#followLink);
    this.#clock = setInterval(() => this.#visit.session?.game?.deadline && this.#render(), 500);
    this.attributeChangedCallback();
  }

  disconnectedCallback(): void {
    removeEventListener("hashchange", this.#followLink);
    clearInterval(this.#clock);
    this.#visit.stop();
  }

  /** Attributes that are set together cause one visit. */
  attributeChangedCallback(): void {
    this.#stale = true;
    queueMicrotask(() => {
      if (this.#stale && this.isConnected) void this.#visit.resume();
      this.#stale = false;
    });
  }

  readonly #followLink = (): void => {
    if (readLink(this.#visit.slot)) this.attributeChangedCallback();
  };

  #render(): void {
    const root = this.#root;
    const hadFocus = root.activeElement || (this.#focusAdrift && document.activeElement === document.body);
    render(root, [h("div.game", { "data-busy": this.#visit.session?.busy }, this.#view())]);
    if (hadFocus && !root.activeElement)
      root.querySelector<HTMLElement>("[tabindex='0']")?.focus({ preventScroll: true });
    this.#focusAdrift = Boolean(hadFocus && !root.activeElement);
  }

  #view(): Child[] {
    const visit = this.#visit;
    const { session, slot } = visit;
    const newGame = button("New game", () => this.start(), { part: "new-game" });
    if (!session?.game) return gateView(visit, this.getAttribute("name") ?? "", newGame);
    const { id, status } = session.game;
    // Reading a secret parses all that is stored, and a running clock renders twice a second.
    const invite = status === "waiting" ? visit.secret("invite", id) : undefined;
    return gameView(session, session.game, {
      inviteLink: invite && formatLink({ id, invite }, slot),
      watchLink: formatLink({ id }, slot),
      newGame,
      rematch: () => visit.rematch(session),
      declineRematch: (next) => visit.declineRematch(session, next),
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
