import type { CellInput } from "../../domain/board/cell.ts";
import type { FleetInput } from "../../domain/fleet/fleet.ts";
import type { BoardStyle } from "../../domain/format/text-board.ts";
import type { Review } from "../../domain/game/record.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";
import type { Routes } from "../../protocol/routes/index.ts";
import type { ReplyOf } from "../../protocol/routes/route.ts";
import type { FireReply, GameReply, HintReply, ReadReply, ServerMessage } from "../../protocol/wire.ts";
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
}

type CommandRoute = "PUT /games/{id}/fleet" | "POST /games/{id}/shots" | "POST /games/{id}/concede";

/** One game, seen from one seat, or as a spectator if there is no token. */
export class GameClient {
  readonly id: string;
  readonly token: string | undefined;
  readonly #client: ClientOptions;
  /** The newest socket that `follow` has opened. */
  #connection: Connection<ServerMessage> | undefined;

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
    const { signal } = options;
    const params = [this.id];
    const feed: Feed<ReadReply, ServerMessage> = {
      token,
      socketPath: (after = options.after) => pathOf("GET /games/{id}/socket", { params, query: { after } }),
      read: (client, after = options.after, wait) =>
        call(client, "GET /games/{id}", { params, query: { after, wait }, token, signal, wait }),
      receive: (message) => ("game" in message ? { game: message.game, events: message.events } : undefined),
      versionOf: ({ game }) => game.version,
      isQuiet: ({ game }) => game.status === "finished",
      onSocket: (connection) => {
        this.#connection = connection;
      },
    };
    for await (const update of follow(this.#client, feed, options)) {
      yield update;
      const { status, rematch, seats } = update.game;
      if (status === "finished" && (options.untilFinished || rematch || seats.includes(null))) return;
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

  /** A seat's board as text, emoji or SVG. */
  board(seat: SeatIndex, style: BoardStyle = "marks", options?: CallOptions): Promise<string> {
    return this.#call("GET /games/{id}/boards/{seat}", {
      ...options,
      params: [this.id, seat],
      query: { style },
      readAs: "text",
    });
  }

  /** Offers or accepts a rematch, and gives your seat in the next game. */
  async rematch(fleet?: FleetInput, options?: CallOptions): Promise<GameReply & { readonly seat: GameClient }> {
    const { game } = await this.#call("POST /games/{id}/rematch", { ...options, body: { fleet } });
    return { game, seat: new GameClient(this.#client, game.id, this.token) };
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

function orAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    void work.then(resolve).finally(() => signal.removeEventListener("abort", abort));
  });
}
