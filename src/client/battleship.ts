import type { CreateRequest, JoinRequest, MatchRequest, PresetsReply, ServerReply } from "../protocol/wire.ts";
import { call } from "./call.ts";
import { GameClient } from "./game-client.ts";
import { createGame, joinGame, quickMatch, type Seated } from "./seating.ts";
import type { CallOptions, ClientOptions, CommandOptions } from "./transport.ts";

/**
 * The API at one address.
 * @example
 * const { seat } = await new Battleship({ url: "http://localhost:8787" }).create({ preset: "duel" });
 * const { shots, replies } = await seat.fire("B2");
 */
export class Battleship {
  readonly #client: ClientOptions;

  constructor(options: ClientOptions) {
    this.#client = options;
  }

  /** Without a player's key, a retry after a lost reply leaves a game that nobody knows of, which expires. */
  create(body: CreateRequest = {}, options?: CallOptions): Promise<Seated> {
    return createGame(this.#client, this.#client.createKey, body, options);
  }

  join(id: string, body: JoinRequest, options?: CommandOptions): Promise<Seated> {
    return joinGame(this.#client, undefined, id, body, options);
  }

  match(body: MatchRequest = {}, options?: CommandOptions): Promise<Seated> {
    return quickMatch(this.#client, this.#client.createKey, body, options);
  }

  /** Goes back to a seat, or without a token watches. It makes no request. */
  game(id: string, token?: string): GameClient {
    return new GameClient(this.#client, id, token);
  }

  /** For the operator. */
  async deleteGame(id: string, adminKey: string, options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /games/{id}", { ...options, params: [id], token: adminKey });
  }

  presets(options?: CallOptions): Promise<PresetsReply> {
    return call(this.#client, "GET /presets", options);
  }

  server(options?: CallOptions): Promise<ServerReply> {
    return call(this.#client, "GET /server", options);
  }

  health(options?: CallOptions): Promise<{ readonly ok: true }> {
    return call(this.#client, "GET /health", options);
  }

  openApi(options?: CallOptions): Promise<Record<string, unknown>> {
    return call(this.#client, "GET /openapi.json", options);
  }
}
