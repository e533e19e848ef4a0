import { GameClient } from "../../client/game/game-client.ts";
import type { Link } from "../../client/game/link.ts";
import type { BattleshipError, GameRecord, GameView, MatchRequest } from "../../client/index.ts";
import { backOff } from "../../client/transport/retry.ts";
import { type Attributes, pinnedGame, requestOf, today } from "./attributes.ts";
import { bookmarkFor, chooseGame, chooseWelcome, gameLeft, type Situation } from "./choice.ts";
import { homesOf, linkFor, replaceLink } from "./page-address.ts";
import { loadPart, loadParts, partsFor } from "./parts.ts";
import type { Phrase } from "./say.ts";
import { forgetSeat, type SavedSeat, savedSeat, savedSeats, saveSeat } from "./seat-storage.ts";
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
  /** False once the server is known to let only key holders start games. */
  mayCreate = true;
  /** A game that this element left while it was still going. */
  left: SavedSeat | undefined;
  readonly host: Host;
  readonly #element: HTMLElement & { seating?: Seating };
  #abort = new AbortController();
  #task!: Task;
  /** The game on show is played from a seat that belongs to a signed-in player. */
  #isPlayersSeat = false;
  /** How often the server has been away since a game was last shown. Each time, the wait grows. */
  #failures = 0;

  constructor(element: HTMLElement, host: Host) {
    this.#element = element;
    this.host = host;
  }

  get attributes(): Attributes {
    return Object.fromEntries([...this.#element.attributes].map(({ name, value }) => [name, value]));
  }

  get server(): Server {
    const url = this.#url;
    if (!/^(https?:\/)?\//i.test(url))
      throw trouble(this.attributes.api ? "attribute.scheme" : "attribute.noApi", { url });
    return serverAt(url, this.#element.seating);
  }

  get #url(): string {
    // The arena's report is a plain script, which has no address of its own.
    return this.attributes.api?.trim() || new URL(import.meta.url ?? location).origin;
  }

  get #situation(): Situation {
    const element = this.#element;
    return {
      ...homesOf(element),
      attributes: this.attributes,
      link: linkFor(element),
      seats: savedSeats(this.#url),
      today: today(),
    };
  }

  /** Shows what `chooseGame` chooses. */
  resume(): void {
    this.run(async (signal) => {
      const situation = this.#situation;
      const choice = chooseGame(situation);
      if ("open" in choice) {
        if (situation.link) this.#element.scrollIntoView({ block: "nearest" });
        return this.open(choice.open, signal).catch((error: BattleshipError) => {
          if (!choice.isRemembered || error.code !== "not_found" || signal.aborted) throw error;
          forgetSeat(savedSeat(this.#url, choice.open.id));
          this.resume();
        });
      }
      await firstSight(this.#element, signal);
      if (choice.begin === "game") return this.#create(signal);
      if (choice.begin === "puzzle") return (await loadPart("puzzleStart")).offerPuzzle(this, signal);
      await this.#askServer();
      if (!this.mayCreate) throw trouble("error.createKey", {}, "unauthorized");
      return (await loadPart("meeting")).offerMatch(this, signal);
    });
  }

  /** A puzzle has one game a day, so there is no new one to start. */
  start(): void {
    const { puzzle, match } = this.attributes;
    if (puzzle !== undefined) this.resume();
    else if (match !== undefined) this.search();
    else this.run((signal) => this.#create(signal));
  }

  search(request?: MatchRequest): void {
    this.run(async (signal) => (await loadPart("meeting")).search(this, signal, request));
  }

  show(id: string, arrival?: Arrival): void {
    this.run((signal) => this.open({ id }, signal, arrival));
  }

  /** On an element with the `game` attribute, a reload comes back to the rematch and not to the game that it names. */
  showRematch(id: string): void {
    const pinned = pinnedGame(this.attributes)?.id;
    const { game, saved } = this.session ?? {};
    if (pinned && [game?.id, saved?.rematchOf].includes(pinned)) saveSeat(this.#url, id, { rematchOf: pinned });
    this.show(id);
  }

  replay(record: GameRecord): void {
    this.run((signal) => this.showRecord(record, signal).catch(() => Promise.reject(trouble("attribute.record"))));
  }

  retry(): void {
    this.run(this.#task);
  }

  /** Follows a change in the stored seats, which another tab may have made. */
  reread(): void {
    const { session } = this;
    if (!session) return;
    const isSignedOut = this.#isPlayersSeat && !session.saved.token;
    if (session.begin ? "open" in chooseGame(this.#situation) : isSignedOut && session.game.puzzle) this.resume();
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
    task(signal).then(this.host.changed, (error) => this.#fail(error, signal));
  }

  /** Shows an error. If it is that the server is away, the task is run again as soon as the server is back. */
  async #fail(error: BattleshipError, signal: AbortSignal): Promise<void> {
    if (signal.aborted) return;
    // Without this part, the error is shown in the client's own words.
    const errors = await loadPart("errors").catch(() => {});
    const isAway = error.code === "unreachable" && !("key" in error);
    const phrase = errors && isAway ? await errors.diagnose(error, this.#url, !this.attributes.api) : phraseOf(error);
    if (signal.aborted) return;
    this.session = this.offer = undefined;
    this.error = phrase;
    if (phrase.key === "error.createKey") this.mayCreate = false;
    this.host.changed();
    while (!signal.aborted && (phrase.code === "unavailable" || (isAway && phrase.code === "unreachable"))) {
      await backOff(3, Math.min(++this.#failures, 60), signal);
      const isBack = await this.server.call("GET /server", { signal }).catch(() => false);
      if (isBack && !signal.aborted) this.retry();
    }
  }

  async open(link: Link, signal: AbortSignal, arrival?: Arrival): Promise<void> {
    const { id, invite = "", shot } = link;
    const { server } = this;
    const { url } = server;
    const meeting = invite && (await loadPart("meeting"));
    if (meeting && savedSeat(url, id).joining) await meeting.join(this, id, invite).catch(() => {});
    const saved = savedSeat(url, id);
    const { token } = saved;
    const read = (other: string): Promise<GameRecord> => server.game(other, token).read({ after: 0, signal });
    let record = await read(id).catch((error: BattleshipError) => {
      if (error.code === "not_found") forgetSeat(saved);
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
    this.#askServer().catch(() => {});
    const notice = welcome === "taken" ? trouble("error.game_full", {}, "game_full") : undefined;
    return this.#follow(record, signal, { shot, notice, ...arrival });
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
    session.step = arrival?.shot;
    session.notice = arrival?.notice;
    // A game is shown even without one of its parts, and the element then says that it is missing.
    await loadParts(...partsFor(session.game), Boolean(session.notice) && "errors")?.catch(() => {});
    signal.throwIfAborted();
    this.session = session;
    this.#failures = 0;
    return session;
  }

  async #askServer(): Promise<void> {
    this.mayCreate = Boolean(this.#element.seating) || !(await this.server.call("GET /server")).createKey;
    this.host.changed();
  }

  async #create(signal: AbortSignal): Promise<void> {
    const { server } = this;
    const request = requestOf(this.attributes);
    const { fleet } = request;
    // This part is fetched beside the game, to save a wait. If that fails, it is asked for again with the others.
    loadParts(fleet === "later" && "placing")?.catch(() => {});
    return this.enter(server.keep(await server.seating.create(request), { fleet }), signal);
  }

  async #follow(record: GameRecord, signal: AbortSignal, { shot, notice, firstShot }: Arrival = {}): Promise<void> {
    const { game } = record;
    const { id } = game;
    const url = this.#url;
    signal.throwIfAborted();
    const saved = savedSeat(url, id);
    const situation = this.#situation;
    saveSeat(url, id, { ...bookmarkFor(saved, situation), at: Date.now() });
    // A link in the address bar follows the game, and loses its invite.
    replaceLink(this.#element, { id, shot });
    this.#task = (again) => this.open({ id, shot }, again);

    const seatIn = (other: string): GameClient => new GameClient({ url, maxRetrySeconds: 5 }, other, saved.token);
    const seat = seatIn(id);
    const moveOn = (next: GameView): void => this.run((again) => this.enter(next, again));
    const arrival = { notice, shot: game.status === "finished" ? shot : undefined };
    const session = await this.showRecord(record, signal, { url, seat, seatIn, moveOn }, arrival);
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
