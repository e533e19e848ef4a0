import { GameClient } from "../../client/game/game-client.ts";
import type { BattleshipError, CreateRequest, GameRecord, GameView, MatchRequest } from "../../client/index.ts";
import { backOff } from "../../client/transport/retry.ts";
import type { Player } from "../parts/player.ts";
import { type Attributes, requestOf } from "./attributes.ts";
import { bookmarkFor, chooseGame, chooseWelcome, gameLeft, type Situation, type Target } from "./choice.ts";
import { homesOf, linkFor, replaceLink } from "./page-address.ts";
import { loadPart, loadParts, partsFor } from "./parts.ts";
import type { Phrase } from "./say.ts";
import { type SavedSeat, savedSeat, savedSeats, saveSeat, setSeatAside } from "./seat-storage.ts";
import { type Seating, type Server, serverAt } from "./server.ts";
import { type Host, Session } from "./session.ts";
import type { Arrival, Stage, Task } from "./stage.ts";
import { phraseOf, trouble } from "./trouble.ts";

/** The one owner of what an element has on show: a game, a step that waits for a click, or an error. */
export class GamePicker implements Stage {
  session: Session | undefined;
  offer: Stage["offer"];
  match: MatchRequest | undefined;
  error: Phrase | undefined;
  isClosed = false;
  /** A game that this element left while it was still going. */
  left: SavedSeat | undefined;
  readonly host: Host;
  readonly element: HTMLElement & { seating?: Seating };
  #abort = new AbortController();
  #task!: Task;
  /** Whose the `player-key` attribute is, once the server has said. */
  #player: Player | undefined;
  /** The game on show is played from a seat that belongs to a signed-in player. */
  #isPlayersSeat = false;
  /** How often the server has been away since a game was last shown. Each time, the wait grows. */
  #failures = 0;

  constructor(element: HTMLElement, host: Host) {
    this.element = element;
    this.host = host;
  }

  get attributes(): Attributes {
    return Object.fromEntries([...this.element.attributes].map(({ name, value }) => [name, value]));
  }

  get server(): Server {
    const url = this.#url;
    if (!/^(https?:\/)?\//i.test(url))
      throw trouble(this.attributes.api ? "attribute.scheme" : "attribute.noApi", { url });
    return serverAt(url, this.#shelf, this.#seating);
  }

  get mayCreate(): boolean {
    return !this.isClosed || Boolean(this.#seating?.handle);
  }

  get #seating(): Seating | undefined {
    return this.#player ?? this.element.seating;
  }

  /** An app's users may share a browser, so each has their seats apart from the others'. */
  get #shelf(): string {
    return this.#player ? `${this.#url}#${this.#player.handle}` : this.#url;
  }

  get #url(): string {
    // The arena's report is a plain script, which has no address of its own.
    return this.attributes.api?.trim() || new URL(import.meta.url ?? location).origin;
  }

  get #situation(): Situation {
    const { element } = this;
    return {
      ...homesOf(element),
      attributes: this.attributes,
      link: linkFor(element),
      seats: savedSeats(this.#shelf),
    };
  }

  /** Shows what `chooseGame` chooses. */
  resume(): void {
    this.run(async (signal) => {
      const situation = this.#situation;
      const choice = chooseGame(situation);
      if ("open" in choice) {
        if (situation.link) this.element.scrollIntoView({ block: "nearest" });
        return this.open(choice.open, signal).catch((error: BattleshipError) => {
          if (!choice.isRemembered || error.code !== "not_found" || signal.aborted) throw error;
          setSeatAside(savedSeat(this.#shelf, choice.open.id));
          this.resume();
        });
      }
      await firstSight(this.element, signal);
      if (choice.begin === "game") return this.create(requestOf(this.attributes), signal);
      if (choice.begin === "puzzle") return (await loadPart("puzzle")).offerPuzzle(this, signal);
      return (await loadPart("meeting")).offerMatch(this, signal);
    });
  }

  /** A puzzle has one game a day, so there is no new one to start. */
  start(): void {
    const { puzzle, match } = this.attributes;
    if (puzzle !== undefined) this.resume();
    else if (match !== undefined) this.search();
    else this.run((signal) => this.create(requestOf(this.attributes), signal));
  }

  search(request?: MatchRequest): void {
    this.run(async (signal) => (await loadPart("meeting")).search(this, signal, request));
  }

  show(id: string, arrival?: Arrival): void {
    this.run((signal) => this.open({ id }, signal, arrival));
  }

  replay(record: GameRecord): void {
    this.run(async (signal) => this.showRecord((await loadPart("ending")).readRecord(record), signal));
  }

  /** A fresh key of the same player leaves their game alone, and takes up whatever the old key was refused. */
  async changeKey(): Promise<void> {
    const before = this.#player;
    const key = this.#key;
    const player = await this.#signIn().catch(() => undefined);
    if (key !== this.#key || !this.element.isConnected) return;
    this.#player = player;
    if (!player || player.handle !== before?.handle) this.resume();
    else if (this.error) this.retry();
  }

  get #key(): string | undefined {
    const { attributes } = this;
    return (attributes["player-key"] ?? attributes.playerkey)?.trim() || undefined;
  }

  async #signIn(): Promise<Player | undefined> {
    const key = this.#key;
    return key ? (await loadPart("player")).signIn(this.server, key) : undefined;
  }

  retry(): void {
    this.run(this.#task);
  }

  /** Follows a change in the stored seats, which another tab may have made. */
  reread(): void {
    const { session } = this;
    if (!session) return;
    const isSignedOut = this.#isPlayersSeat && !session.saved.token;
    if (isSignedOut && session.game.puzzle) this.resume();
    else if (isSignedOut) this.show(session.game.id, { notice: trouble("error.signedOut", {}, "unauthorized") });
    else this.host.changed();
  }

  /** Leaves what is showing. A search for an opponent is called off, since nobody would be there to play. */
  stop(): void {
    const { session } = this;
    this.#abort.abort();
    this.#isPlayersSeat = false;
    this.session = this.offer = this.match = this.left = this.error = undefined;
    if (session?.saved.isSearch && session.game.status === "waiting")
      void session.source?.seat.cancel().catch(() => {});
  }

  run(task: Task): void {
    this.stop();
    this.#abort = new AbortController();
    this.#task = task;
    const { signal } = this.#abort;
    this.host.changed();
    const start = async (): Promise<unknown> => {
      if (this.#key !== this.#player?.key) {
        this.#player = undefined;
        const player = await this.#signIn();
        signal.throwIfAborted();
        this.#player = player;
      }
      return task(signal);
    };
    start().then(this.host.changed, (error) => this.#fail(error, signal));
  }

  /** Shows an error. If it is that the server is away, the task is run again as soon as the server is back. */
  async #fail(error: BattleshipError, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    // Without this part, the error is shown in the client's own words.
    const errors = await loadPart("errors").catch(() => {});
    const isAway = error.code === "unreachable" && !("key" in error);
    const phrase = (await errors?.diagnose(error, this, this.#url)) ?? phraseOf(error);
    if (signal.aborted) return;
    this.session = this.offer = undefined;
    this.error = phrase;
    this.host.changed();
    const isPassing =
      /^(unavailable|allowance_spent)$/.test(`${phrase.code}`) || (isAway && phrase.code === "unreachable");
    while (isPassing && !signal.aborted) {
      await backOff(3, error.retryAfter || Math.min(++this.#failures, 60), signal);
      const isBack = await this.server.call("GET /server", { signal }).catch(() => false);
      if (isBack && !signal.aborted) this.retry();
    }
  }

  async open(target: Target, signal: AbortSignal, arrival?: Arrival): Promise<void> {
    const { server } = this;
    const { shelf } = server;
    const hasSeat = target.token ?? savedSeat(shelf, target.id).token;
    const link = hasSeat || !this.#player ? target : await this.#player.claim(target, shelf);
    const { id, invite = "", shot } = link;
    const meeting = invite && (await loadPart("meeting"));
    if (meeting && savedSeat(shelf, id).joining) await meeting.join(this, id, invite).catch(() => {});
    const saved = savedSeat(shelf, id);
    const token = link.token ?? saved.token;
    const read = (other: string): Promise<GameRecord> => server.game(other, token).read({ after: 0, signal });
    let record = await read(id).catch((error: BattleshipError) => {
      if (error.code === "not_found") setSeatAside(saved);
      throw error;
    });
    const welcome = chooseWelcome(link, saved, record.game);
    if (meeting && welcome === "offer") {
      await loadParts("variants", "errors");
      return meeting.offerInvite(this, record.game, invite, signal);
    }

    const { previous, rematch } = record.game;
    const goesOn = Boolean(token || invite) && shot === undefined;
    if (previous || rematch) record = await (await loadPart("ending")).currentOfSeries(record, saved, read, goesOn);
    this.askServer().catch(() => {});
    const notice = welcome === "taken" ? trouble("error.game_full", {}, "game_full") : undefined;
    return this.#follow(record, signal, { shot, notice, token: link.token, ...arrival });
  }

  enter(game: GameView, signal: AbortSignal, arrival?: Arrival): Promise<void> {
    return this.#follow({ game, events: [] }, signal, arrival);
  }

  async showRecord(
    record: GameRecord,
    signal: AbortSignal,
    source?: Session["source"],
    arrival?: Arrival,
  ): Promise<Session> {
    const session = new Session(record, this.host, signal, source);
    if (record.game.status === "finished") session.step = arrival?.shot;
    session.notice = arrival?.notice;
    // A game is shown even without one of its parts, and the element then says that it is missing.
    await loadParts(...partsFor(session.game), Boolean(session.notice) && "errors")?.catch(() => {});
    signal.throwIfAborted();
    this.session = session;
    this.#failures = 0;
    return session;
  }

  async askServer(): Promise<void> {
    this.isClosed = (await this.server.call("GET /server")).createKey;
    this.host.changed();
  }

  async create(request: CreateRequest, signal: AbortSignal): Promise<void> {
    const { server } = this;
    const { fleet } = request;
    // This part is fetched beside the game, to save a wait. If that fails, it is asked for again with the others.
    loadParts(fleet === "later" && "placing")?.catch(() => {});
    return this.enter(await server.keep(server.seating.create(request), { fleet }), signal);
  }

  async #follow(record: GameRecord, signal: AbortSignal, arrival: Arrival = {}): Promise<void> {
    const { game } = record;
    const { id } = game;
    const { shot, firstShot, token } = arrival;
    const url = this.#url;
    // A page may lend both tokens of a game in turn, and then neither seat may see the other's fleet or notes.
    const shelf = token ? `${url}#seat ${game.you}` : this.#shelf;
    signal.throwIfAborted();
    const saved = savedSeat(shelf, id);
    const situation = { ...this.#situation, seats: savedSeats(shelf) };
    saveSeat(shelf, id, { ...bookmarkFor(saved, situation), at: Date.now() });
    // A link in the address bar follows the game, and loses its invite.
    replaceLink(this.element, { id, shot });
    this.#task = (again) => this.open({ id, shot, token }, again);

    const seatIn = (other: string): GameClient =>
      new GameClient({ url, maxRetrySeconds: 5 }, other, token ?? saved.token);
    const seat = seatIn(id);
    const moveOn = (next: GameView): void => this.run((again) => this.enter(next, again, { token }));
    const source = { shelf, lentToken: token, seat, seatIn, moveOn };
    const session = await this.showRecord(record, signal, source, arrival);
    this.left = gameLeft(id, situation);
    this.#isPlayersSeat = Boolean(saved.token && saved.owner);
    this.host.changed();
    this.host.emit("start", { game });
    if (firstShot) void session.send(() => seat.fire(firstShot));
    return session.follow(seat);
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
