import type { SeatIndex } from "../domain/game/seat.ts";
import type { PresetName } from "../domain/rules/presets.ts";
import type { ServerReply } from "../protocol/replies.ts";
import type { Routes } from "../protocol/routes/index.ts";
import type { QueryOf } from "../protocol/routes/route.ts";
import type { CreateRequest, JoinRequest, MatchRequest, PresetsReply } from "../protocol/wire/games.ts";
import type {
  KeyReply,
  Leaderboard,
  LeaderboardKind,
  PlayerReply,
  PuzzleReply,
  RegisterRequest,
  ResultsReply,
} from "../protocol/wire/players.ts";
import { GameClient } from "./game/game-client.ts";
import { createGame, joinGame, quickMatch, type Seated } from "./game/seating.ts";
import { HallClient } from "./hall-client.ts";
import { OperatorClient } from "./operator-client.ts";
import { PlayerClient } from "./player/player-client.ts";
import { type PageOptions, TournamentClient } from "./tournament-client.ts";
import { call, pathOf } from "./transport/call.ts";
import {
  type CallOptions,
  type ClientOptions,
  type CommandOptions,
  urlOf,
  withIdempotencyKey,
} from "./transport/transport.ts";
import { WebhookClient } from "./webhook/webhook-client.ts";

export interface LeaderboardOptions extends CallOptions {
  readonly kind?: LeaderboardKind;
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly after?: string;
}

export interface PuzzleOptions extends CallOptions {
  /** Default: classic. */
  readonly preset?: PresetName;
  /** As `YYYY-MM-DD`. Default: today in UTC. */
  readonly day?: string;
}

export type BoardUrlOptions = QueryOf<Routes["GET /games/{id}/boards/{seat}"]>;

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

  /** Creates a game anonymously. If the reply is lost, the retry makes a second game, and the first expires unused. */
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

  /** The webhook of a seat, which may be a `GameClient`. It makes no request. */
  webhook({ id, token }: Pick<GameClient, "id" | "token">): WebhookClient {
    return new WebhookClient(this.#client, { path: "/games/{id}/webhook", params: [id], token });
  }

  /**
   * The address of a board as a spectator sees it, which holds no secret and so can be given to a chat to show.
   * @example api.boardUrl(game.id, 1, { style: "png", version: game.version });
   */
  boardUrl(id: string, seat: SeatIndex, query: BoardUrlOptions = {}): string {
    return urlOf(this.#client, pathOf("GET /games/{id}/boards/{seat}", { params: [id, seat], query }));
  }

  /** Claims a handle. Keep the key: it is shown only here. */
  async register(
    body: RegisterRequest,
    options?: CommandOptions,
  ): Promise<KeyReply & PlayerReply & { readonly me: PlayerClient }> {
    const reply = await call(this.#client, "POST /players", {
      ...withIdempotencyKey(options),
      token: this.#client.createKey,
      body,
    });
    return { ...reply, me: this.signIn(reply.key) };
  }

  /** Acts as the player whose key this is. It makes no request. */
  signIn(key: string): PlayerClient {
    return new PlayerClient(this.#client, key);
  }

  player(handle: string, options?: CallOptions): Promise<PlayerReply> {
    return call(this.#client, "GET /players/{handle}", { ...options, params: [handle] });
  }

  /** A player's rated and tournament results, newest first. */
  results(handle: string, { signal, ...query }: PageOptions = {}): Promise<ResultsReply> {
    return call(this.#client, "GET /players/{handle}/results", { params: [handle], query, signal });
  }

  leaderboard(preset: PresetName, { signal, ...query }: LeaderboardOptions = {}): Promise<Leaderboard> {
    return call(this.#client, "GET /leaderboards/{preset}", { params: [preset], query, signal });
  }

  /** A puzzle's par, scores and leaders. To play it, pass its name to `create` as `puzzle`. */
  puzzle(name: string, { preset = "classic", day = "today", signal }: PuzzleOptions = {}): Promise<PuzzleReply> {
    return call(this.#client, "GET /puzzles/{name}/{preset}/{day}", { params: [name, preset, day], signal });
  }

  /** A tournament, as anyone may see it. It makes no request. */
  tournament(id: string): TournamentClient {
    return new TournamentClient(this.#client, id);
  }

  /** The games that anyone can join or watch. It makes no request. */
  hall(): HallClient {
    return new HallClient(this.#client);
  }

  /** The server's public key, which a browser needs to subscribe to turn notices. */
  pushKey(options?: CallOptions): Promise<{ readonly key: string }> {
    return call(this.#client, "GET /push", options);
  }

  operator(adminKey: string): OperatorClient {
    return new OperatorClient(this.#client, adminKey);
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
