// The `<battleship-game>` element. Its pieces fit together like this:
//
//   attributes, the address, stored seats → choice.ts → GamePicker → Session (one game) → ../views → the shadow root
//
// `choice.ts` decides what is to be shown, `GamePicker` gets it, and a `Session` follows it. The views are functions of
// that state, which say everything through `say.ts`. `parts.ts` downloads whatever a first shot does not need.
import type { GameRecord } from "../../client/index.ts";
import { hasShapes } from "../../domain/rules/traits.ts";
import { chooseLanguage, directionOf } from "../language/languages.ts";
import { beforeGameView } from "../views/before-game.ts";
import { button, h, type Markup, render } from "../views/dom.ts";
import type { Frame } from "../views/frame.ts";
import { gameView } from "../views/game.ts";
import { ATTRIBUTES, LIVE } from "./attributes.ts";
import { GamePicker } from "./game-picker.ts";
import { linkFor, replaceLink } from "./page-address.ts";
import { loadPart, loadParts, parts, partsFor, styleSheet } from "./parts.ts";
import { loadSection, type Phrase, type Say, sayIn } from "./say.ts";
import { onStorageChange } from "./seat-storage.ts";
import type { Seating } from "./server.ts";
import type { Strings } from "./strings.ts";
import { trouble } from "./trouble.ts";
import type { AttributeProperties, BattleshipGameProps } from "./types.ts";

export type { Sentence } from "../../domain/words/sentence.ts";
export { STRINGS, type StringKey, type Strings } from "./strings.ts";
export type { BattleshipEventMap, BattleshipGameProps } from "./types.ts";
export type { Seating };

// `Object` stands in so that a server that renders pages can import this module.
const Base = (globalThis.HTMLElement ?? Object) as new () => HTMLElement & AttributeProperties;

/**
 * A whole game. Importing this module defines it.
 * @example <battleship-game preset="classic" level="hard"></battleship-game>
 */
export class BattleshipGame extends Base {
  static readonly observedAttributes: readonly string[] = ATTRIBUTES;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #picker = new GamePicker(this, {
    changed: () => this.#update(),
    emit: (type, detail) => this.#emit(type, detail),
  });
  #record: GameRecord | null = null;
  #strings: Strings | null = null;
  #seating: Seating | undefined;
  /** What is to be shown has changed, and the next microtask will see to it. */
  #stale = false;
  #isShowing = false;
  #disconnect: (() => void) | undefined;
  /** The focus was lost with a control that went away, and no board has been there to take it. */
  #focusAdrift = false;
  #misnamed: Phrase | undefined;
  #missingPart: Phrase | undefined;
  readonly #reported = new WeakSet<Phrase>();

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [styleSheet()];
    for (const type of ["mousedown", "click"]) this.#root.addEventListener(type, ignoreSecondClick, true);
    // A page may have set properties before this script ran, which hides their setters.
    for (const [name, value] of Object.entries(this)) {
      if (name in BattleshipGame.prototype && Reflect.deleteProperty(this, name)) Reflect.set(this, name, value);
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

  /** Sentences that replace the element's own, by the keys of `STRINGS`. The nearest `lang` attribute chooses the language. */
  get strings(): Strings | null {
    return this.#strings;
  }

  set strings(strings: Strings | null) {
    this.#strings = strings;
    this.#render();
  }

  /** For the server's own pages, which take seats in their own way. */
  get seating(): Seating | undefined {
    return this.#seating;
  }

  set seating(seating: Seating | undefined) {
    this.#seating = seating;
    this.#render();
  }

  /** Leaves the current game and starts a new one from the attributes. */
  start(): void {
    this.#stale = false;
    this.#isShowing = true;
    this.#record = null;
    this.#picker.start();
  }

  connectedCallback(): void {
    const followLink = (): unknown => linkFor(this) && this.#refresh();
    const clock = setInterval(() => parts.variants?.showTimeLeft(this.#root, this.#picker.session, this.#say), 500);
    const stopReading = onStorageChange(() => this.#picker.reread());
    const languages = new MutationObserver(() => this.#render());
    for (const root of [document, this.getRootNode()])
      languages.observe(root, { subtree: true, attributeFilter: ["lang"] });
    addEventListener("hashchange", followLink);
    this.#disconnect = () => {
      removeEventListener("hashchange", followLink);
      clearInterval(clock);
      languages.disconnect();
      stopReading();
    };
    if (!this.#isShowing) this.#refresh();
  }

  disconnectedCallback(): void {
    this.#disconnect?.();
    // An element that is only being moved is back at once, and keeps its game.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#isShowing = false;
      this.#picker.stop();
    });
  }

  attributeChangedCallback(name: string, before: string | null, after: string | null): void {
    if (before === after) return;
    if (LIVE.includes(name as never)) {
      if (!this.#isShowing) return;
      if (name.endsWith("key") && !this.#record) void this.#picker.changeKey();
      this.#update();
      return;
    }
    // The address must not go on naming a game that the page has moved on from. But frameworks set attributes just
    // after they insert an element, so a link that has not led to a game yet, such as an open invite, is kept.
    if (this.#picker.session && name !== "token") replaceLink(this);
    this.#refresh();
  }

  get #say(): Say {
    const say = sayIn(this.#strings, langOf(this));
    const { game } = this.#picker.session ?? this.#picker.offer ?? {};
    return game ? say.about(game.rules) : say;
  }

  #emit(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(`battleship-${type}`, { detail, bubbles: true, composed: true }));
  }

  /** Attributes that are set together cause one change of game. */
  #refresh(): void {
    this.#stale = true;
    queueMicrotask(() => {
      if (!this.#stale || !this.isConnected) return;
      this.#stale = false;
      this.#isShowing = true;
      this.#checkAttributes().catch(() => {});
      if (this.#record) this.#picker.replay(this.#record);
      else this.#picker.resume();
    });
  }

  async #checkAttributes(): Promise<void> {
    this.#misnamed = undefined;
    if (this.#record || this.getAttributeNames().every((name) => name in this && !/record|token/.test(name))) return;
    const errors = await loadPart("errors");
    errors.warnOfStrayAttributes(this);
    this.#misnamed = errors.misnamedAttribute(this.getAttributeNames());
    this.#render();
  }

  /** Shows a change, and asks for any part that the game now needs. One that failed to load is asked for again. */
  #update(): void {
    const { session } = this.#picker;
    const loading = loadParts(
      ...(session ? partsFor(session.game) : []),
      // A player must see the heads of their own ships, but need not wait for them.
      Boolean(session && hasShapes(session.game.rules)) && "ships",
      this.hasAttribute("sound") && "sound",
    );
    if (!loading) this.#missingPart = undefined;
    loading?.then(
      () => this.#update(),
      (error) => {
        this.#missingPart ??= error;
        this.#render();
      },
    );
    this.#render();
  }

  #render(): void {
    if (!this.#isShowing) return;
    const root = this.#root;
    const picker = this.#picker;
    const warning = this.#missingPart ?? this.#misnamed;
    const language = chooseLanguage([langOf(this)]);
    const saysMore = warning || picker.error || picker.session?.notice?.slots?.message || parts.meeting || parts.ending;
    // What is on show stays until its translation is here, so that no English flashes by.
    const loading = loadSection(language, "first") ?? (saysMore ? loadSection(language, "rest") : undefined);
    if (loading) return void loading.then(() => this.#render());

    const say = this.#say;
    const hadFocus = root.activeElement;
    const alert = warning && h("p.alert", { role: "alert" }, say(warning.key, warning.slots));
    // A page's own strings may be in a language that we lack, and then they run in the page's direction.
    const script = this.#strings && language === "en" ? {} : { lang: language, dir: directionOf(language) };
    render(root, [h("div", script, alert, this.#view(say))]);
    parts.variants?.showTimeLeft(root, picker.session, say);

    // When the focused control goes away, the focus moves to the board, and waits on the status while there is none.
    const status = root.querySelector<HTMLElement>(".status");
    const isAdrift = root.activeElement ? this.#focusAdrift && root.activeElement === status : hadFocus;
    const board = root.querySelector<HTMLElement>("[role=grid] [tabindex='0']");
    if (isAdrift) (board ?? status)?.focus({ preventScroll: true });
    this.#focusAdrift = Boolean(isAdrift && !board);

    for (const phrase of [warning, picker.error, picker.session?.outage ?? picker.session?.notice]) {
      if (!phrase?.code || this.#reported.has(phrase)) continue;
      this.#reported.add(phrase);
      this.#emit("error", { code: phrase.code, message: say(phrase.key, phrase.slots) });
    }
  }

  #view(say: Say): Markup {
    const picker = this.#picker;
    const { session, left } = picker;
    const frame: Frame = {
      say,
      stage: picker,
      newGame:
        picker.mayCreate &&
        !(this.hasAttribute("puzzle") || this.hasAttribute("token") || session?.game.puzzle) &&
        button(say("newGame"), () => this.start(), { part: "new-game" }),
      goBack: left && button(say("otherGame"), () => picker.show(left.id), { part: "other-game" }),
    };
    try {
      if (session) return gameView(session, frame);
    } catch (error) {
      // A record is the page's own data, and may be malformed anywhere.
      if (!this.#record) throw error;
      picker.run(() => Promise.reject(trouble("attribute.record")));
    }
    return beforeGameView(frame);
  }
}

for (const property of [...ATTRIBUTES, "playerKey", "shareUrl"]) {
  const name = property.replace(/[A-Z]/, "-$&").toLowerCase();
  Object.defineProperty(BattleshipGame.prototype, property, {
    get(this: Element): unknown {
      const text = this.getAttribute(name);
      try {
        return name === "rules" || name === "fleet" ? JSON.parse(`${text}`) : text;
      } catch {
        return text;
      }
    },
    set(this: Element, value: unknown): void {
      if ((value ?? false) === false) this.removeAttribute(name);
      else this.setAttribute(name, value === true ? "" : typeof value === "string" ? value : JSON.stringify(value));
    },
  });
}

/** The nearest `lang` attribute, also beyond the shadow roots that the element is in. */
function langOf(element?: Element): string {
  if (!element) return "";
  return element.closest("[lang]")?.getAttribute("lang") ?? langOf((element.getRootNode() as ShadowRoot).host);
}

/** The second click of a pair lands on whatever the first brought up, such as a confirmation or the enemy's waters. */
function ignoreSecondClick(event: Event): void {
  const target = event.target as Element;
  const isGuarded = target.closest?.("button, [role=grid], [type=range]") && !target.closest("[data-repeats]");
  if ((event as MouseEvent).detail < 2 || !isGuarded) return;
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

declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      // React's own types are not named, so that these declarations also compile in a project without React.
      "battleship-game": (this extends { div: infer Div } ? Omit<Div, "ref"> : unknown) &
        BattleshipGameProps & { ref?: { current: BattleshipGame | null } | ((element: BattleshipGame | null) => void) };
    }
  }
}
