import { GameClient } from "../../client/game/game-client.ts";
import type { Link } from "../../client/game/link.ts";
import { createGame, joinGame, quickMatch } from "../../client/game/seating.ts";
import type {
  BattleshipError,
  ClientOptions,
  CommandOptions,
  CreateRequest,
  GameRecord,
  GameView,
  JoinRequest,
  MatchRequest,
  Seated,
} from "../../client/index.ts";
import { call } from "../../client/transport/call.ts";
import { withKey } from "../../client/transport/transport.ts";
import { ATTRIBUTES, defaultFleet, pinnedGame, requestOf } from "./attributes.ts";
import { addressOf, linkFor, placeOf } from "./page-address.ts";
import { forgetSeat, NAME, remember, type SavedSeat, savedSeat, savedSeats, saveSeat } from "./seat-storage.ts";
import { type Host, Session } from "./session.ts";
import { diagnose } from "./trouble.ts";

/** How seats are taken. The server's own site passes a player's, so that the element never holds their key. */
export interface Seating {
  readonly handle?: string;
  create(request: CreateRequest): Promise<Seated>;
  match(request: MatchRequest): Promise<Seated>;
  join(id: string, request: JoinRequest, options: CommandOptions): Promise<Seated>;
}

/** A step that waits for a click, because it commits the visitor to another person. */
export type Prompt = { readonly invite: string; readonly game: GameView; isTaken?: boolean } | "match";

type Journey = (signal: AbortSignal) => Promise<unknown>;

export { NAME };

/** A quick match that is still being asked for must be called off before the next, or one would meet oneself. */
let lastSearch: Promise<unknown> | undefined;

/** Decides which game an element shows: a linked one, the one from last time, or a new one. */
export class GamePicker {
  session: Session | undefined;
  prompt: Prompt | undefined;
  error = "";
  /** False once the server is known to let only key holders start games. */
  mayCreate = true;
  /** A game that this element left while it was still going. */
  left: SavedSeat | undefined;
  readonly #element: HTMLElement & { seating?: Seating };
  readonly #host: Host;
  #abort = new AbortController();
  #journey: Journey = async () => {};

  constructor(element: HTMLElement, host: Host) {
    this.#element = element;
    this.#host = host;
  }

  get #url(): string {
    return this.#element.getAttribute("api")?.trim() || new URL(import.meta.url).origin;
  }

  /** Before there is a game to show, a visitor should soon hear that the server is not there. */
  get #impatient(): ClientOptions {
    const url = this.#url;
    if (!/^(https?:\/)?\//i.test(url)) throw new Error(`The address ${url} needs https:// or http:// before it.`);
    return { url, retries: 1, timeoutSeconds: 4, maxRetrySeconds: 2 };
  }

  get seating(): Seating {
    return (
      this.#element.seating ?? {
        create: (request) => createGame(this.#impatient, undefined, request),
        match: (request) => quickMatch(this.#impatient, undefined, request),
        join: (id, request, options) => joinGame(this.#impatient, undefined, id, request, options),
      }
    );
  }

  /** Changing an attribute asks for another game, so the attributes are part of the name. */
  #bookmark(...place: string[]): string {
    return JSON.stringify([...place, ATTRIBUTES.map((name) => this.#element.getAttribute(name))]);
  }

  resume(): void {
    this.#go(async (signal) => {
      const element = this.#element;
      const index = [...document.querySelectorAll("battleship-game")].indexOf(element as never);
      // The second is how release 0.1 named it.
      const names = [
        this.#bookmark(placeOf(element)),
        this.#bookmark(location.pathname, index ? element.id || String(index) : ""),
      ];
      const last = savedSeats(this.#url).find(({ bookmark = "" }) => names.includes(bookmark));
      const link = linkFor(element);
      if (link) element.scrollIntoView({ block: "nearest" });
      if (link) return this.#open(link, signal);
      // A game that has expired since the last visit just makes way for another.
      if (
        last &&
        (await this.#open(last, signal).then(
          () => true,
          (error: BattleshipError) => error.code !== "not_found" && Promise.reject(error),
        ))
      )
        return;
      const pinned = pinnedGame(element);
      if (pinned) return this.#open(pinned, signal);
      await firstSight(element, signal);
      if (!element.hasAttribute("match")) return this.#create(signal);
      await this.#askServer();
      signal.throwIfAborted();
      this.prompt = "match";
    });
  }

  start(): void {
    this.#go((signal) => this.#create(signal));
  }

  show(id: string): void {
    this.#go((signal) => this.#open({ id }, signal));
  }

  replay(record: GameRecord): void {
    this.#go(async (signal) => {
      if (!record.game?.seats || !record.events) throw new Error("The record must be {game, events}.");
      this.session = new Session(record, this.#host, signal);
    });
  }

  retry(): void {
    this.#go(this.#journey);
  }

  /** A refusal leaves the prompt open, so that a bad name can be changed. */
  async join(prompt: Exclude<Prompt, "match">, name: string): Promise<void> {
    const { id } = prompt.game;
    const { signal } = this.#abort;
    // The key is stored first, so that a lost reply or a reload does not lose the seat.
    if (!savedSeat(this.#url, id).joining)
      saveSeat(this.#url, id, { joining: { key: withKey().key, name: name.trim() || undefined } });
    if (name) remember(NAME, name);
    try {
      const { game } = await this.#sendJoin(id, prompt.invite);
      if (!signal.aborted) this.#go((next) => this.#follow({ game, events: [] }, next));
    } catch (error) {
      prompt.isTaken = (error as BattleshipError).code === "game_full";
      this.error = await diagnose(error, this.#url);
      this.#host.changed();
    }
  }

  /** Leaves what is showing. A search for an opponent is called off, since nobody would be there to play. */
  stop(): void {
    const { session } = this;
    this.#abort.abort();
    this.session = this.prompt = this.left = undefined;
    if (session?.saved.isSearch && session.game.status === "waiting")
      void session.source?.seat.cancel().catch(() => {});
  }

  #go(journey: Journey): void {
    this.stop();
    this.#abort = new AbortController();
    this.#journey = journey;
    const { signal } = this.#abort;
    this.error = "";
    this.#host.changed();
    void journey(signal)
      .catch(async (error) => {
        const words = signal.aborted || (await diagnose(error, this.#url));
        if (!signal.aborted) [this.session, this.error] = [undefined, `${words}`];
      })
      .then(() => this.#host.changed());
  }

  async #askServer(): Promise<void> {
    this.mayCreate =
      Boolean(this.#element.seating) || !(await call(this.#impatient, "GET /server").catch(() => {}))?.createKey;
    this.#host.changed();
  }

  async #create(signal: AbortSignal): Promise<void> {
    const request = requestOf(this.#element);
    const { preset, name, rules, fleet = defaultFleet(request) } = request;
    const pool = this.#element.getAttribute("match");
    const seating =
      pool === null
        ? this.seating.create({ ...request, fleet })
        : this.#search({ preset, name, rules, fleet, pool: pool || undefined }, signal);
    const seated = await seating.catch((error: BattleshipError) => {
      this.mayCreate = error.code !== "unauthorized";
      throw this.mayCreate ? error : new Error("This server does not let visitors start games.");
    });
    this.#keep(seated, { fleet });
    return this.#follow({ game: seated.game, events: [] }, signal);
  }

  #search(request: MatchRequest, signal: AbortSignal): Promise<Seated> {
    const search = async (): Promise<Seated> => {
      for (const { id, isSearch, over } of savedSeats(this.#url)) if (isSearch && !over) await this.#callOff(id);
      const seated = await this.seating.match(request);
      this.#keep(seated, { isSearch: true });
      if (signal.aborted) await this.#callOff(seated.game.id);
      return seated;
    };
    const seated = Promise.resolve(lastSearch).then(search, search);
    lastSearch = seated;
    return seated;
  }

  /** It is refused, at no cost, if somebody has come meanwhile. */
  async #callOff(id: string): Promise<void> {
    const over = await this.#seatIn(id, this.#impatient)
      .cancel()
      .then(
        () => true,
        () => false,
      );
    saveSeat(this.#url, id, { isSearch: false, over });
  }

  async #sendJoin(id: string, invite: string): Promise<Seated> {
    const { key, name } = savedSeat(this.#url, id).joining ?? {};
    const fleet = /^\s*random\s*$/i.test(this.#element.getAttribute("fleet") ?? "") ? "random" : "later";
    const seated = await this.seating.join(id, { invite, name, fleet }, { key }).catch((error: BattleshipError) => {
      if (error.status >= 400 && error.status < 500) saveSeat(this.#url, id, { joining: undefined });
      throw error;
    });
    this.#keep(seated, { fleet, joining: undefined });
    return seated;
  }

  #keep({ token, invite, game }: Seated, more: Partial<SavedSeat>): void {
    saveSeat(this.#url, game.id, {
      token,
      invite: invite ?? undefined,
      owner: this.seating.handle,
      at: Date.now(),
      ...more,
    });
  }

  #seatIn(id: string, client: ClientOptions, token = savedSeat(this.#url, id).token): GameClient {
    return new GameClient(client, id, token);
  }

  async #open({ id, invite, shot }: Link, signal: AbortSignal): Promise<void> {
    const saved = savedSeat(this.#url, id);
    const token = invite && saved.joining ? (await this.#sendJoin(id, invite).catch(() => {}))?.token : saved.token;
    const read = (other: string): Promise<GameRecord> =>
      this.#seatIn(other, this.#impatient, token).read({ after: 0, signal });
    let record = await read(id).catch((error: BattleshipError) => {
      if (error.code === "not_found") forgetSeat(saved);
      throw error;
    });
    if (invite && !token && record.game.status === "waiting") {
      this.prompt = { invite, game: record.game };
      return;
    }

    // A rematch that is only offered is shown on the game before it, and an old link leads to the last that was taken up.
    if (record.game.previous && record.game.seats.includes(null))
      record = await read(record.game.previous).catch(() => record);
    while ((token || invite) && shot === undefined && record.game.rematch) {
      const next = await read(record.game.rematch).catch(() => {});
      if (!next || next.game.seats.includes(null)) break;
      saveSeat(this.#url, record.game.id, { over: true });
      record = next;
    }
    if (record.game.id !== id) saveSeat(this.#url, record.game.id, { token, owner: saved.owner, fleet: saved.fleet });
    void this.#askServer();
    return this.#follow(record, signal, shot);
  }

  #follow(record: GameRecord, signal: AbortSignal, shot?: number): Promise<void> {
    signal.throwIfAborted();
    const [element, url, { game }] = [this.#element, this.#url, record];
    const { id } = game;
    const place = placeOf(element);
    const { token } = savedSeat(url, id);
    // A game that was only looked at by a link is not this element's to come back to.
    if (token || !linkFor(element)) saveSeat(url, id, { place, bookmark: this.#bookmark(place), at: Date.now() });
    this.left = savedSeats(url).find((seat) => seat.place === place && seat.token && !seat.over && seat.id !== id);
    // A link in the address bar follows the game, and loses its invite.
    if (linkFor(element)) history.replaceState(history.state, "", addressOf(element, { id, shot }));
    this.#journey = (again) => this.#open({ id, shot }, again);

    const seatIn = (other: string): GameClient => this.#seatIn(other, { url, maxRetrySeconds: 5 }, token);
    const seat = seatIn(id);
    const moveOn = (): void => {
      const next = this.session?.next;
      if (next) this.#go((again) => this.#follow({ game: next, events: [] }, again));
    };
    this.session = new Session(record, this.#host, signal, { url, seat, seatIn, moveOn });
    if (game.status === "finished") this.session.step = shot;
    this.#host.changed();
    this.#host.emit("start", { game });
    return this.session.follow(seat);
  }
}

/** Each game costs the server something, so none is made for an element that nobody has seen. */
function firstSight(element: Element, signal: AbortSignal): Promise<void> {
  return new Promise<void>((resolve, reject) => {
    const observer = new IntersectionObserver((entries) => {
      if (!signal.aborted && !entries.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      if (signal.aborted) reject(signal.reason);
      else resolve();
    });
    observer.observe(element);
  });
}
