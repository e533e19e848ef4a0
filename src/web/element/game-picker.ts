import { Battleship, type BattleshipError, type GameView, type Seated } from "../../client/index.ts";
import type { Link } from "../../client/link.ts";
import { ATTRIBUTES, defaultFleet, requestOf } from "./attributes.ts";
import { formatLink, readLink } from "./link.ts";
import { recall, remember } from "./seat-storage.ts";
import { type Host, Session } from "./session.ts";

/** A step that waits for a click, because it commits the visitor to another person. */
export type Prompt = { readonly invite: string; readonly game: GameView } | "match";

/** Decides which game an element shows: a linked one, the one from last time, or a new one. */
export class GamePicker {
  session: Session | undefined;
  prompt: Prompt | undefined;
  error = "";
  readonly #element: Element;
  readonly #host: Host;
  #abort = new AbortController();

  constructor(element: Element, host: Host) {
    this.#element = element;
    this.#host = host;
  }

  get slot(): string {
    const index = [...document.querySelectorAll("battleship-game")].indexOf(this.#element as never);
    return index ? this.#element.id || String(index) : "";
  }

  get #url(): string {
    return this.#element.getAttribute("api") || new URL(import.meta.url).origin;
  }

  get #api(): Battleship {
    return new Battleship({ url: this.#url, maxRetrySeconds: 5 });
  }

  /** Changing an attribute asks for another game, so the attributes are part of the name. */
  get #bookmark(): string {
    return JSON.stringify([location.pathname, this.slot, ATTRIBUTES.map((name) => this.#element.getAttribute(name))]);
  }

  /** Secrets are kept by server, so that one is never sent to another. */
  secret(kind: "token" | "invite", id: string): string | undefined {
    return recall(`${kind} ${this.#url} ${id}`);
  }

  resume(): Promise<void> {
    return this.#go(async (signal) => {
      const pinned = this.#element.getAttribute("game");
      const link: Link | undefined = readLink(this.slot) ?? (pinned ? { id: pinned } : undefined);
      if (link?.invite && !this.secret("token", link.id)) {
        const { game } = await this.#api.game(link.id).read({ signal });
        if (game.status === "waiting") this.prompt = { invite: link.invite, game };
        if (this.prompt) return;
      }
      if (link) return this.#show(link.id, signal);
      const last = recall(this.#bookmark);
      // A game that has expired since the last picker just makes way for a new one.
      if (last)
        await this.#show(last, signal).catch(
          (error: BattleshipError) => error.code === "not_found" || Promise.reject(error),
        );
      if (signal.aborted) return;
      if (this.#element.hasAttribute("match")) this.prompt = "match";
      else await this.#create(signal);
    });
  }

  start(): Promise<void> {
    return this.#go((signal) => this.#create(signal));
  }

  /** A refusal leaves the prompt open, so that a bad name can be changed. */
  async join(id: string, invite: string, name: string): Promise<void> {
    try {
      const seated = await this.#api.join(id, { invite, name: name.trim() || undefined, fleet: "later" });
      await this.#go((signal) => this.#sit(seated, signal));
    } catch (error) {
      this.error = (error as Error).message;
      this.#host.changed();
    }
  }

  /** Offers or accepts a rematch. A spectator just moves on to it. */
  async rematch({ seat, game }: Session): Promise<undefined> {
    const fleet = requestOf(this.#element).fleet ?? defaultFleet(game ?? {});
    const next = seat.token ? (await seat.rematch(fleet)).game.id : String(game?.rematch);
    if (seat.token) remember(`token ${this.#url} ${next}`, seat.token);
    void this.#go((signal) => this.#show(next, signal));
  }

  async declineRematch({ seat }: Session, id: string): Promise<undefined> {
    await this.#api.game(id, seat.token).concede();
    void this.#go((signal) => this.#show(id, signal));
  }

  stop(): void {
    this.#abort.abort();
  }

  async #go(journey: (signal: AbortSignal) => Promise<unknown>): Promise<void> {
    this.stop();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.session = this.prompt = undefined;
    this.error = "";
    this.#host.changed();
    try {
      await journey(signal);
    } catch (error) {
      if (signal.aborted) return;
      this.session = undefined;
      this.error = (error as Error).message;
    }
    this.#host.changed();
  }

  async #create(signal: AbortSignal): Promise<void> {
    const request = requestOf(this.#element);
    const { preset, name, fleet = defaultFleet(request) } = request;
    const pool = this.#element.getAttribute("match");
    const seating =
      pool === null
        ? this.#api.create({ ...request, fleet }, { signal })
        : this.#api.match({ preset, name, fleet, pool: pool || undefined }, { signal });
    return this.#sit(await seating, signal);
  }

  #sit({ token, invite, game: { id } }: Seated, signal: AbortSignal): Promise<void> {
    remember(`token ${this.#url} ${id}`, token);
    if (invite) remember(`invite ${this.#url} ${id}`, invite);
    return this.#show(id, signal);
  }

  #show(id: string, signal: AbortSignal): Promise<void> {
    const token = this.secret("token", id);
    if (token) remember(this.#bookmark, id);
    // A link in the address bar follows the game, and loses its invite.
    if (readLink(this.slot)) history.replaceState(history.state, "", formatLink({ id }, this.slot));
    this.session = new Session(this.#api.game(id, token), this.#host, signal);
    return this.session.follow();
  }
}
