import type { CreateRequest, JoinRequest, MatchRequest, PresetsReply, SeatReply } from "../protocol/wire.ts";
import { GameClient } from "./game-client.ts";
import { type CallOptions, type ClientOptions, type CommandOptions, request, withKey } from "./transport.ts";

export interface Seated extends SeatReply {
  readonly seat: GameClient;
}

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

  /** Creating takes no key. A retry after a lost reply leaves a game that nobody knows of, which expires. */
  create(body: CreateRequest = {}, options?: CallOptions): Promise<Seated> {
    return this.#sit("/games", body, options, this.#client.createKey);
  }

  join(id: string, body: JoinRequest, options?: CommandOptions): Promise<Seated> {
    return this.#sit(`/games/${encodeURIComponent(id)}/join`, body, withKey(options));
  }

  match(body: MatchRequest = {}, options?: CommandOptions): Promise<Seated> {
    return this.#sit("/matches", body, withKey(options), this.#client.createKey);
  }

  /** Goes back to a seat, or without a token watches. It makes no request. */
  game(id: string, token?: string): GameClient {
    return new GameClient(this.#client, id, token);
  }

  presets(options?: CallOptions): Promise<PresetsReply> {
    return request(this.#client, "GET", "/presets", options);
  }

  health(options?: CallOptions): Promise<{ readonly ok: true }> {
    return request(this.#client, "GET", "/health", options);
  }

  openApi(options?: CallOptions): Promise<Record<string, unknown>> {
    return request(this.#client, "GET", "/openapi.json", options);
  }

  async #sit(path: string, body: object, options?: CommandOptions, token?: string): Promise<Seated> {
    const reply = await request<SeatReply>(this.#client, "POST", path, { ...options, token, body });
    return { ...reply, seat: this.game(reply.game.id, reply.token) };
  }
}
