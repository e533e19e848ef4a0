import type {
  GameClient,
  GameEvent,
  GameRecord,
  GameReply,
  GameView,
  HintReply,
  Presence,
  Shot,
} from "../../client/index.ts";
import type { Phrase } from "./say.ts";
import { type SavedSeat, savedSeat, saveSeat } from "./seat-storage.ts";
import { phraseOf } from "./trouble.ts";

/** What a session needs from the element around it. */
export interface Host {
  changed(): void;
  emit(type: "start" | "update" | "shot" | "end" | "invite", detail: object): void;
}

/** Where a live game comes from. A saved record has none. */
export interface Source {
  /** Where in the browser's storage the seat is. */
  readonly shelf: string;
  /** The `token` attribute, if the seat is held by that. */
  readonly lentToken?: string;
  readonly seat: GameClient;
  /** The same seat in another game. */
  seatIn(id: string): GameClient;
  /** Called when both have sat down to the rematch. */
  moveOn(next: GameView): void;
}

/** If a command's events have not come by socket after this long, they are fetched. */
const CATCH_UP_MS = 1000;

/** One game as one visitor follows it, and all that they have half done there. It knows nothing of the DOM. */
export class Session {
  game!: GameView;
  readonly events: GameEvent[];
  /** The rematch, once one has been offered. */
  next: GameView | undefined;
  /** Why the connection is down, while it is. */
  outage: Phrase | undefined;
  /** A refusal or a remark, which the next change takes away. */
  notice: Phrase | undefined;
  busy = false;
  /** The server's clock minus ours. */
  skew = 0;
  /** Who is connected, in a game between two people. */
  presence: Presence | undefined;
  hint: HintReply | undefined;
  conceding = false;
  /** How many shots the replay shows. Without it, the board is live. */
  step: number | undefined;
  /** Takes the first shot at a puzzle, whose game does not exist until then. */
  begin: ((at: string) => void) | undefined;
  readonly source: Source | undefined;
  readonly host: Host;
  /** Aborted when the element leaves this game. */
  readonly signal: AbortSignal;

  /** The events that it starts with are old, and fire nothing on the element. */
  constructor({ game, events }: GameRecord, host: Host, signal: AbortSignal, source?: Source) {
    this.source = source;
    this.host = host;
    this.signal = signal;
    this.events = [...events];
    this.#advance(game);
  }

  get shots(): Shot[] {
    return this.events.filter((event) => event.type === "shot");
  }

  get saved(): Partial<SavedSeat> {
    return this.source ? savedSeat(this.source.shelf, this.game.id) : {};
  }

  save(change: Partial<SavedSeat>, id = this.game.id): void {
    if (this.source) saveSeat(this.source.shelf, id, change);
  }

  /** Runs until it is aborted or nothing more can happen, or throws when the game is lost for good. */
  async follow(seat: GameClient): Promise<void> {
    const onConnection = (connected: boolean, error?: { code: string }): void => {
      if (connected && this.notice?.code === "unreachable") this.notice = undefined;
      // An answer from the API, such as a rate limit, says more than that the connection is lost.
      const isAnswer = error && error.code !== "unreachable";
      const cause: Phrase = isAnswer ? phraseOf(error) : { key: "server.lost", code: "unreachable" };
      if (connected || cause.code !== this.outage?.code) this.outage = connected ? undefined : cause;
      this.host.changed();
    };
    const onPresence = (presence: Presence): void => {
      this.presence = presence;
      this.host.changed();
    };
    // Two people may go on talking after the end, and may offer a rematch more than once.
    const company = this.game.opponent === "human" && { onPresence, untilAborted: true };
    for await (const update of seat.follow({
      after: this.events.length,
      signal: this.signal,
      onConnection,
      ...company,
    }))
      this.#take(update);
  }

  /** Applies a local change and shows it. */
  change(edit?: () => unknown): void {
    this.notice = undefined;
    this.conceding = false;
    edit?.();
    this.host.changed();
  }

  /** Sends one request at a time, and shows the game that it gives, or its refusal. */
  async send(request: (seat: GameClient, source: Source) => Promise<GameReply>): Promise<void> {
    const { source } = this;
    if (this.busy || !source) return;
    this.change(() => (this.busy = true));
    const { version } = this.game;
    try {
      const { game } = await request(source.seat, source);
      this.#take({ game });
      setTimeout(() => this.catchUp(), CATCH_UP_MS);
    } catch (error) {
      // If the game has moved on meanwhile, that says more than the refusal.
      if (version === this.game.version) this.notice = phraseOf(error);
    }
    this.busy = false;
    this.host.changed();
  }

  /** Fetches whatever the socket has not brought. */
  catchUp(version = this.game.version): void {
    const after = this.events.length;
    if (after >= version) return;
    this.source?.seat.read({ after, signal: this.signal }).then(
      (update) => this.#take(update),
      () => {},
    );
  }

  #take({ game, events = [] }: GameReply & { readonly events?: readonly GameEvent[] }): void {
    if (this.signal.aborted) return;
    const fresh = events.filter(({ seq }) => seq > this.events.length);
    this.events.push(...fresh);
    if (game.version > this.game.version) {
      this.#advance(game);
      this.host.emit("update", { game });
    }
    for (const event of fresh) {
      if (event.type === "shot") this.host.emit("shot", event);
      if (event.type === "finished") this.host.emit("end", { winner: event.winner, reason: event.reason, game });
    }
    this.host.changed();
  }

  #advance(game: GameView): void {
    const { status } = game;
    this.conceding &&= status === this.game.status;
    this.game = game;
    this.skew = Date.parse(game.now) - Date.now();
    this.hint = this.notice = undefined;
    // The socket can bring a move's result before its reply does. Once it shows, the next move must be taken.
    this.busy = false;
    // A restore can bring back a game that was over, or was not found.
    if (status === "finished" || this.saved.over) this.save({ over: status === "finished" });
    if (status === "playing" && this.saved.arranged) this.save({ arranged: undefined });
  }
}
