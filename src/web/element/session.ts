import {
  type GameClient,
  type GameEvent,
  type GameReply,
  type GameView,
  type HintReply,
  type Verdict,
  verify,
} from "../../client/index.ts";
import { FleetEditor } from "./fleet-editor.ts";

/** What a session needs from the element around it. */
export interface Host {
  changed(): void;
  emit(type: "start" | "shot" | "end", detail: object): void;
}

/** If a command's events have not come by socket after this long, they are fetched. */
const CATCH_UP_MS = 1000;

/** One game as one visitor follows it, and all that they have half done there. It knows nothing of the DOM. */
export class Session {
  readonly seat: GameClient;
  game: GameView | undefined;
  readonly events: GameEvent[] = [];
  connected = true;
  busy = false;
  notice = "";
  /** The server's clock minus ours. */
  skew = 0;
  editor: FleetEditor | undefined;
  salvo: string[] = [];
  hint: HintReply | undefined;
  conceding = false;
  verdict: Verdict | undefined;
  /** How many shots the replay shows. Without it, the board is live. */
  step: number | undefined;
  readonly #host: Host;
  readonly #signal: AbortSignal;

  constructor(seat: GameClient, host: Host, signal: AbortSignal) {
    this.seat = seat;
    this.#host = host;
    this.#signal = signal;
  }

  /** Runs until it is aborted, or throws when the game is lost for good. */
  async follow(): Promise<void> {
    const onConnection = (connected: boolean): void => this.change(() => (this.connected = connected));
    for await (const update of this.seat.follow({ after: 0, signal: this.#signal, onConnection })) this.#absorb(update);
  }

  /** Applies a local change and shows it. */
  change(edit: () => unknown): void {
    this.notice = "";
    this.conceding = false;
    edit();
    this.#host.changed();
  }

  /** Sends one request at a time, and shows its refusal. */
  async send(request: (seat: GameClient) => Promise<GameReply | undefined>): Promise<void> {
    if (this.busy) return;
    this.change(() => (this.busy = true));
    try {
      const reply = await request(this.seat);
      if (reply) this.#absorb(reply);
      setTimeout(() => this.#catchUp(), CATCH_UP_MS);
    } catch (error) {
      this.notice = (error as Error).message;
    }
    this.busy = false;
    this.#host.changed();
  }

  #catchUp(): void {
    const after = this.events.length;
    if (after >= (this.game?.version ?? 0)) return;
    this.seat.read({ after, signal: this.#signal }).then(
      (update) => this.#absorb(update),
      () => {},
    );
  }

  #absorb({ game, events = [] }: GameReply & { readonly events?: readonly GameEvent[] }): void {
    if (this.#signal.aborted) return;
    const isLive = this.events.length > 0;
    const fresh = events.filter(({ seq }) => seq > this.events.length);
    this.events.push(...fresh);
    if (!this.game) this.#host.emit("start", { game });
    if (!this.game || game.version > this.game.version) this.#advance(game);

    for (const event of fresh) {
      if (event.type === "shot" && isLive) this.#host.emit("shot", event);
      if (event.type !== "finished") continue;
      if (isLive) this.#host.emit("end", { winner: event.winner, reason: event.reason, game });
      if (this.events.some(({ type }) => type === "started")) void this.#check(game);
    }
    this.#host.changed();
  }

  #advance(game: GameView): void {
    this.game = game;
    this.skew = Date.parse(game.now) - Date.now();
    this.hint = undefined;
    this.notice = "";
    if (game.turn !== game.you || game.rules.turn !== "salvo" || this.busy) this.salvo = [];
    // The socket can bring a move's result before its reply does. Once it shows, the next move must be taken.
    this.busy = false;
    const mustDeploy = game.you !== null && game.seats[game.you]?.board === null && /waiting|placing/.test(game.status);
    this.editor = mustDeploy ? (this.editor ?? new FleetEditor(game.rules)) : undefined;
  }

  async #check(game: GameView): Promise<void> {
    // Browsers offer no hashing to pages served over plain HTTP.
    const unchecked = { ok: false, faults: ["It needs a page served over HTTPS."] };
    this.verdict = await verify({ game, events: this.events }).catch(() => unchecked);
    this.#host.changed();
  }
}
