import type { GameClient, GameEvent, GameRecord, GameReply, GameView, HintReply, Verdict } from "../../client/index.ts";
import type { Analysis } from "./analysis.ts";
import { FleetEditor } from "./fleet-editor.ts";
import { type SavedSeat, savedSeat, saveSeat } from "./seat-storage.ts";
import { plainly } from "./trouble.ts";

/** What a session needs from the element around it. */
export interface Host {
  changed(): void;
  emit(type: "start" | "update" | "shot" | "end", detail: object): void;
}

/** Where a live game comes from. A saved record has none. */
export interface Source {
  readonly url: string;
  readonly seat: GameClient;
  /** The same seat in another game. */
  seatIn(id: string): GameClient;
  /** Both have sat down to the rematch. */
  moveOn(): void;
}

/** If a command's events have not come by socket after this long, they are fetched. */
const CATCH_UP_MS = 1000;

/** One game as one visitor follows it, and all that they have half done there. It knows nothing of the DOM. */
export class Session {
  game: GameView;
  readonly events: GameEvent[] = [];
  /** The rematch, once one has been offered. */
  next: GameView | undefined;
  /** Why the connection is down, while it is. */
  outage = "";
  busy = false;
  notice = "";
  /** The server's clock minus ours. */
  skew = 0;
  editor: FleetEditor | undefined;
  salvo: string[] = [];
  hint: HintReply | undefined;
  conceding = false;
  verdict: Verdict | undefined;
  analysis: Analysis | undefined;
  /** How many shots the replay shows. Without it, the board is live. */
  step: number | undefined;
  readonly source: Source | undefined;
  readonly #host: Host;
  readonly #signal: AbortSignal;
  #followsNext = false;

  /** The events that it starts with are old, and fire nothing on the element. */
  constructor({ game, events }: GameRecord, host: Host, signal: AbortSignal, source?: Source) {
    this.game = game;
    this.source = source;
    this.#host = host;
    this.#signal = signal;
    this.events.push(...events);
    this.#advance(game);
    if (events.length > 0) this.#conclude();
  }

  get saved(): Partial<SavedSeat> {
    return this.source ? savedSeat(this.source.url, this.game.id) : {};
  }

  save(change: Partial<SavedSeat>, id = this.game.id): void {
    if (this.source) saveSeat(this.source.url, id, change);
  }

  /** Runs until it is aborted or nothing more can happen, or throws when the game is lost for good. */
  async follow(seat: GameClient): Promise<void> {
    const onConnection = (connected: boolean, error?: Error & { status: number }): void => {
      this.outage = connected ? "" : (error?.status && error.message) || "Connection lost. Reconnecting…";
      this.#host.changed();
    };
    for await (const update of seat.follow({ after: this.events.length, signal: this.#signal, onConnection }))
      this.#absorb(update);
  }

  /** Applies a local change and shows it. */
  change(edit: () => unknown): void {
    this.notice = "";
    this.conceding = false;
    edit();
    if (this.editor) this.save({ layout: this.editor.berths });
    this.#host.changed();
  }

  shuffle(): void {
    const show = (): void => this.change(() => {});
    this.editor?.shuffle().then(show, show);
  }

  /** Sends one request at a time, and shows its refusal. */
  async send(request: (seat: GameClient, source: Source) => Promise<GameReply>): Promise<void> {
    const { source } = this;
    if (this.busy || !source) return;
    this.change(() => (this.busy = true));
    const { version } = this.game;
    try {
      const { game } = await request(source.seat, source);
      if (game.id === this.game.id) this.#absorb({ game });
      else this.#hearOfNext(game, true);
      setTimeout(() => this.#catchUp(), CATCH_UP_MS);
    } catch (error) {
      // If the game has moved on meanwhile, that says more than the refusal.
      if (version === this.game.version) this.notice = plainly(error);
    }
    this.busy = false;
    this.#host.changed();
  }

  #catchUp(): void {
    const after = this.events.length;
    if (after >= this.game.version) return;
    this.source?.seat.read({ after, signal: this.#signal }).then(
      (update) => this.#absorb(update),
      () => {},
    );
  }

  #absorb({ game, events = [] }: GameReply & { readonly events?: readonly GameEvent[] }): void {
    if (this.#signal.aborted) return;
    const fresh = events.filter(({ seq }) => seq > this.events.length);
    this.events.push(...fresh);
    if (game.version > this.game.version) {
      this.#advance(game);
      this.#host.emit("update", { game });
    }
    for (const event of fresh) {
      if (event.type === "shot") this.#host.emit("shot", event);
      if (event.type !== "finished") continue;
      this.#host.emit("end", { winner: event.winner, reason: event.reason, game });
      this.#conclude();
    }
    this.#host.changed();
  }

  #advance(game: GameView): void {
    const { you, status, rematch } = game;
    this.conceding &&= status === this.game.status;
    this.game = game;
    this.skew = Date.parse(game.now) - Date.now();
    this.hint = undefined;
    this.notice = "";
    if (game.turn !== you || this.busy) this.salvo = [];
    // The socket can bring a move's result before its reply does. Once it shows, the next move must be taken.
    this.busy = false;
    if (status === "finished") this.save({ over: true, layout: undefined });
    if (rematch) void this.#followNext(rematch).catch(() => {});

    if (you === null || game.seats[you]?.board || !/waiting|placing/.test(status)) this.editor = undefined;
    else if (!this.editor) {
      const { layout } = this.saved;
      this.editor = new FleetEditor(game.rules, layout);
      if (!layout) this.shuffle();
    }
  }

  /** An offer is shown only while it stands, so the game that it made is followed too. */
  async #followNext(id: string): Promise<void> {
    if (this.#followsNext || !this.source) return;
    this.#followsNext = true;
    for await (const { game } of this.source.seatIn(id).follow({ signal: this.#signal })) {
      this.#hearOfNext(game, this.next?.status === "waiting");
      if (game.status !== "waiting") return;
    }
  }

  #hearOfNext(next: GameView, isAwaited: boolean): void {
    if (this.#signal.aborted || next.version < (this.next?.version ?? 0)) return;
    const { token, owner, fleet } = this.saved;
    this.next = next;
    if (token) this.save({ token, owner, fleet, over: next.status === "finished" }, next.id);
    if (token && isAwaited && !next.seats.includes(null)) this.source?.moveOn();
    this.#host.changed();
  }

  #conclude(): void {
    const { game, events } = this;
    if (game.status !== "finished" || !events.some(({ type }) => type === "started")) return;
    const show = (): void => this.#host.changed();
    const check = async (): Promise<void> => {
      const { analyse, verify } = await import("./analysis.ts");
      this.analysis = analyse({ game, events });
      this.verdict = await verify({ game, events });
    };
    // Browsers offer no hashing to pages served over plain HTTP, and a copy of the script may lack its second file.
    check().then(show, show);
  }
}
