import type { CellInput } from "../../domain/board/cell.ts";
import type { FleetInput } from "../../domain/fleet/fleet.ts";
import type { BoardStyle } from "../../domain/format/text-board.ts";
import { foldLean } from "../../domain/game/lean.ts";
import type { Phrase } from "../../domain/game/phrases.ts";
import type { Review } from "../../domain/game/record.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";
import type { GameView } from "../../domain/game/view.ts";
import type { Routes } from "../../protocol/routes/index.ts";
import type { ReplyOf } from "../../protocol/routes/route.ts";
import type {
  FireReply,
  GameReply,
  GameSocketMessage,
  HintReply,
  Presence,
  ReadReply,
} from "../../protocol/wire/games.ts";
import type { PushRequest } from "../../protocol/wire/push.ts";
import { call, pathOf, type RouteCall } from "../transport/call.ts";
import { BattleshipError } from "../transport/error.ts";
import { type Feed, follow, type ReconnectOptions } from "../transport/follow.ts";
import { backOff, isTemporary } from "../transport/retry.ts";
import type { Connection } from "../transport/socket.ts";
import {
  type CallOptions,
  type ClientOptions,
  type CommandOptions,
  withIdempotencyKey,
} from "../transport/transport.ts";

export interface ReadOptions extends CallOptions {
  /** Also send the events after this version. */
  readonly after?: number;
  /** With `after`: wait up to this many seconds for a change. */
  readonly wait?: number;
}

export interface FollowOptions extends ReconnectOptions {
  /** Start with the events after this version. Without it, start from now. */
  readonly after?: number;
  /** End with the game, and do not wait for a rematch to be offered. */
  readonly untilFinished?: boolean;
  /** Do not end when a rematch is offered, since phrases and new offers can still come. */
  readonly untilAborted?: boolean;
  /** Is told who is there, on connecting and soon after each change. Only a socket brings this, and a long poll does not. */
  readonly onPresence?: (presence: Presence) => void;
}

export interface RematchOptions extends CallOptions {
  /** Make a new offer if the last one was declined, cancelled or left to lapse. */
  readonly again?: boolean;
}

export interface BoardOptions extends CallOptions {
  /** With the emoji style: add the columns' letters and the rows' numbers. */
  readonly labels?: boolean;
  /** Draw the board as it was when the game had this version. */
  readonly version?: number;
}

type CommandRoute = "PUT /games/{id}/fleet" | `POST /games/{id}/${"shots" | "say" | "concede"}`;

/** One game, seen from one seat, or as a spectator if there is no token. */
export class GameClient {
  readonly id: string;
  readonly token: string | undefined;
  readonly #client: ClientOptions;
  /** The newest socket that `follow` has opened. */
  #connection: Connection<GameSocketMessage> | undefined;

  constructor(client: ClientOptions, id: string, token?: string) {
    this.id = id;
    this.token = token;
    this.#client = client;
  }

  read({ after, wait, signal }: ReadOptions = {}): Promise<ReadReply> {
    return this.#call("GET /games/{id}", { query: { after, wait }, signal, wait });
  }

  /**
   * The game now, and again after each change, with every event exactly once. It reconnects by itself, and meanwhile
   * this seat's commands go by its socket. It ends when you leave the loop or abort, or the game can change no more,
   * and throws if the game is gone or the token is wrong.
   * @example for await (const { game } of seat.follow()) if (game.turn === game.you) await seat.fire("B7");
   */
  async *follow(options: FollowOptions = {}): AsyncGenerator<ReadReply, void> {
    const { token } = this;
    const { signal, onPresence } = options;
    const params = [this.id];
    const feed: Feed<ReadReply, GameSocketMessage> = {
      token,
      socketPath: (after = options.after) =>
        pathOf("GET /games/{id}/socket", { params, query: { after, updates: "lean", presence: onPresence && true } }),
      completer: leanCompleter,
      read: (client, after = options.after, wait) =>
        call(client, "GET /games/{id}", { params, query: { after, wait }, token, signal, wait }),
      receive: (message) => {
        if (message.type === "presence") onPresence?.(message);
        return "game" in message ? { game: message.game, events: message.events } : undefined;
      },
      versionOf: ({ game }) => game.version,
      isQuiet: ({ game }) => game.status === "finished",
      onSocket: (connection) => {
        this.#connection = connection;
      },
    };
    for await (const update of follow(this.#client, feed, options)) {
      yield update;
      const { status, rematch, seats } = update.game;
      const isOver = options.untilFinished || (rematch && !options.untilAborted) || seats.includes(null);
      if (status === "finished" && isOver) return;
    }
  }

  deploy(fleet: FleetInput, options?: CommandOptions): Promise<GameReply> {
    return this.#command("deploy", "PUT /games/{id}/fleet", { fleet }, options);
  }

  fire(at: CellInput, options?: CommandOptions): Promise<FireReply> {
    return this.#command("fire", "POST /games/{id}/shots", { at }, options);
  }

  salvo(salvo: readonly CellInput[], options?: CommandOptions): Promise<FireReply> {
    return this.#command("fire", "POST /games/{id}/shots", { salvo }, options);
  }

  /** Says one of the fixed phrases to the other person. */
  say(phrase: Phrase, options?: CommandOptions): Promise<GameReply> {
    return this.#command("say", "POST /games/{id}/say", { phrase }, options);
  }

  concede(options?: CommandOptions): Promise<GameReply> {
    return this.#command("concede", "POST /games/{id}/concede", {}, options);
  }

  /** Calls off a game that is still waiting, or a rematch offer. Unlike conceding, it can never lose a game. */
  cancel(options?: CallOptions): Promise<GameReply> {
    return this.#call("POST /games/{id}/cancel", options);
  }

  cheat(options?: CallOptions): Promise<GameReply> {
    return this.#call("POST /games/{id}/cheat", options);
  }

  hint(options?: CallOptions): Promise<HintReply> {
    return this.#call("GET /games/{id}/hint", options);
  }

  /** Each seat's aim and luck, once the game is over. */
  review(options?: CallOptions): Promise<Review> {
    return this.#call("GET /games/{id}/review", options);
  }

  /**
   * The board of seat 0 or 1, as this viewer may see it. A PNG comes as bytes, and every other style as text.
   * @example console.log(await seat.board(1, "emoji", { labels: true }));
   */
  board(seat: SeatIndex, style?: Exclude<BoardStyle, "png">, options?: BoardOptions): Promise<string>;
  board(seat: SeatIndex, style: "png", options?: BoardOptions): Promise<Uint8Array>;
  board(seat: SeatIndex, style = "marks", { signal, ...query }: BoardOptions = {}): Promise<string | Uint8Array> {
    return this.#call("GET /games/{id}/boards/{seat}", {
      signal,
      params: [this.id, seat],
      query: { ...query, style: style as BoardStyle },
      readAs: style === "png" ? "bytes" : "text",
    });
  }

  /** Offers or accepts a rematch, and gives your seat in the next game. */
  async rematch(fleet?: FleetInput, options?: RematchOptions): Promise<GameReply & { readonly seat: GameClient }> {
    const { game } = await this.#call("POST /games/{id}/rematch", {
      ...options,
      body: { fleet, again: options?.again },
    });
    return { game, seat: new GameClient(this.#client, game.id, this.token) };
  }

  /**
   * Has a browser told by Web Push when this seat is away and the game needs it.
   * @example await seat.subscribe(await registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey }));
   */
  async subscribe(subscription: PushRequest | { toJSON(): object }, options?: CallOptions): Promise<void> {
    await this.#call("PUT /games/{id}/push", { ...options, body: subscription as object });
  }

  async unsubscribe(options?: CallOptions): Promise<void> {
    await this.#call("DELETE /games/{id}/push", options);
  }

  /**
   * Sends a command by the open socket if there is one, and by HTTP if there is none or its answer is lost.
   * Both carry the same idempotency key, so the command counts once.
   */
  async #command<Name extends CommandRoute>(
    type: string,
    route: Name,
    body: RouteCall<Name>["body"],
    options?: CommandOptions,
  ): Promise<ReplyOf<Routes[Name]>> {
    const { idempotencyKey, signal } = withIdempotencyKey(options);
    signal?.throwIfAborted();
    const asked = this.#connection?.ask({ type, ...body, key: idempotencyKey });
    const answer = await (asked && signal ? orAborted(asked, signal) : asked);
    if (answer?.type === "result") {
      const { game, shots, replies } = answer;
      return (shots ? { shots, replies, game } : { game }) as ReplyOf<Routes[Name]>;
    }
    if (answer?.type === "problem") {
      const error = new BattleshipError(answer.problem, answer.problem.retryAfter);
      const { retries, maxRetrySeconds = 60 } = this.#client;
      if (!isTemporary(error) || retries === 0 || error.retryAfter > maxRetrySeconds) throw error;
      await backOff(0, error.retryAfter, signal);
    }
    return this.#call(route, { idempotencyKey, signal, body });
  }

  #call<Name extends keyof Routes>(route: Name, input?: RouteCall<Name>): Promise<ReplyOf<Routes[Name]>> {
    return call(this.#client, route, { params: [this.id], ...input, token: this.token });
  }
}

/** Gives each lean message of one socket the whole game, worked out from the message before. The first always has it. */
function leanCompleter(): (message: GameSocketMessage) => GameSocketMessage {
  let game: GameView;
  return (message) => {
    if (!("events" in message)) return message;
    game = "next" in message ? foldLean(game, message.events, message.next) : message.game;
    return { ...message, game };
  };
}

function orAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    void work.then(resolve).finally(() => signal.removeEventListener("abort", abort));
  });
}
