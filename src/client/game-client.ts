import type { CellInput } from "../domain/cell.ts";
import type { FleetInput } from "../domain/fleet.ts";
import type { SeatIndex } from "../domain/seat.ts";
import type { BoardStyle } from "../domain/text-board.ts";
import type { FireReply, GameReply, HintReply, ReadReply } from "../protocol/wire.ts";
import { type FollowOptions, follow } from "./follow.ts";
import { type Call, type CallOptions, type ClientOptions, type CommandOptions, request, withKey } from "./transport.ts";

export interface ReadOptions extends CallOptions {
  /** Also send the events after this version. */
  readonly after?: number;
  /** With `after`: wait up to this many seconds for a change. */
  readonly wait?: number;
}

/** One game, seen from one seat, or as a spectator if there is no token. */
export class GameClient {
  readonly id: string;
  readonly token: string | undefined;
  readonly #client: ClientOptions;
  readonly #path: string;

  constructor(client: ClientOptions, id: string, token?: string) {
    this.id = id;
    this.token = token;
    this.#client = client;
    this.#path = `/games/${encodeURIComponent(id)}`;
  }

  read({ after, wait = 0, signal }: ReadOptions = {}): Promise<ReadReply> {
    return this.#call("GET", after === undefined ? "" : `?after=${after}&wait=${wait}`, { signal, wait });
  }

  /**
   * The game now, and again after each change, with every event exactly once. It reconnects by itself,
   * ends when you leave the loop or abort, and throws if the game is gone or the token is wrong.
   * @example for await (const { game } of seat.follow()) if (game.turn === game.you) await seat.fire("B7");
   */
  follow(options: FollowOptions = {}): AsyncGenerator<ReadReply, void> {
    return follow(this.#client, this.#path, this.token, options);
  }

  deploy(fleet: FleetInput, options?: CommandOptions): Promise<GameReply> {
    return this.#call("PUT", "/fleet", withKey(options), { fleet });
  }

  fire(at: CellInput, options?: CommandOptions): Promise<FireReply> {
    return this.#call("POST", "/shots", withKey(options), { at });
  }

  salvo(salvo: readonly CellInput[], options?: CommandOptions): Promise<FireReply> {
    return this.#call("POST", "/shots", withKey(options), { salvo });
  }

  concede(options?: CommandOptions): Promise<GameReply> {
    return this.#call("POST", "/concede", withKey(options));
  }

  cheat(options?: CallOptions): Promise<GameReply> {
    return this.#call("POST", "/cheat", options);
  }

  hint(options?: CallOptions): Promise<HintReply> {
    return this.#call("GET", "/hint", options);
  }

  /** A seat's board as text. */
  board(seat: SeatIndex, style: BoardStyle = "marks", options?: CallOptions): Promise<string> {
    return this.#call("GET", `/boards/${seat}?style=${style}`, { ...options, asText: true });
  }

  /** Offers or accepts a rematch, and gives your seat in the next game. */
  async rematch(fleet?: FleetInput, options?: CallOptions): Promise<GameReply & { readonly seat: GameClient }> {
    const { game } = await this.#call<GameReply>("POST", "/rematch", options, { fleet });
    return { game, seat: new GameClient(this.#client, game.id, this.token) };
  }

  #call<Reply>(method: string, route: string, options?: Call, body?: object): Promise<Reply> {
    return request(this.#client, method, this.#path + route, { ...options, token: this.token, body });
  }
}
