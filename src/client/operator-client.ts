import type { Routes } from "../protocol/routes/index.ts";
import type { ReplyOf } from "../protocol/routes/route.ts";
import type {
  BansReply,
  GameList,
  ListQuery,
  PlayerList,
  SettingsReply,
  TournamentList,
  UsageReply,
} from "../protocol/wire/admin.ts";
import type { KeyReply } from "../protocol/wire/players.ts";
import { UserClient } from "./player/user-client.ts";
import { call, type RouteCall } from "./transport/call.ts";
import type { CallOptions, ClientOptions } from "./transport/transport.ts";
import { WebhookClient } from "./webhook/webhook-client.ts";

export type {
  AddressUsage,
  BansReply,
  DayUsage,
  GameList,
  GameRow,
  ListQuery,
  PlayerList,
  PlayerRow,
  SettingsReply,
  TournamentList,
  TournamentRow,
  UsageReply,
} from "../protocol/wire/admin.ts";
export type { FinishedGame } from "../protocol/wire/webhooks.ts";

/**
 * For whoever holds the server's `ADMIN_KEY`.
 * @example const { players } = await api.operator(adminKey).players({ q: "ada" });
 */
export class OperatorClient {
  /** It is sent the result of every game. */
  readonly webhook: WebhookClient;
  readonly #client: ClientOptions;
  readonly #token: string;

  constructor(client: ClientOptions, adminKey: string) {
    this.#client = client;
    this.#token = adminKey;
    this.webhook = new WebhookClient(client, { path: "/admin/webhook", token: adminKey });
  }

  /** Newest first. Send the reply's `next` as `before` for the next page, until it is `null`. */
  games(query?: ListQuery, options?: CallOptions): Promise<GameList> {
    return this.#call("GET /admin/games", { ...options, query });
  }

  players(query?: ListQuery, options?: CallOptions): Promise<PlayerList> {
    return this.#call("GET /admin/players", { ...options, query });
  }

  tournaments(query?: ListQuery, options?: CallOptions): Promise<TournamentList> {
    return this.#call("GET /admin/tournaments", { ...options, query });
  }

  usage(options?: CallOptions): Promise<UsageReply> {
    return this.#call("GET /admin/usage", options);
  }

  /** The settings in force, and what is unsafe about them. */
  settings(options?: CallOptions): Promise<SettingsReply> {
    return this.#call("GET /admin/settings", options);
  }

  bans(options?: CallOptions): Promise<BansReply> {
    return this.#call("GET /admin/bans", options);
  }

  async banPlayer(handle: string, options?: CallOptions): Promise<void> {
    await this.#call("PUT /admin/bans/players/{handle}", { ...options, params: [handle] });
  }

  async unbanPlayer(handle: string, options?: CallOptions): Promise<void> {
    await this.#call("DELETE /admin/bans/players/{handle}", { ...options, params: [handle] });
  }

  /** An IPv6 address bans its whole /64. */
  async banAddress(address: string, options?: CallOptions): Promise<void> {
    await this.#call("PUT /admin/bans/addresses/{address}", { ...options, params: [address] });
  }

  async unbanAddress(address: string, options?: CallOptions): Promise<void> {
    await this.#call("DELETE /admin/bans/addresses/{address}", { ...options, params: [address] });
  }

  /** One of an app's own users, by the id that the app knows them by. */
  user(userId: string): UserClient {
    return new UserClient(this.#client, this.#token, userId);
  }

  async deleteGame(id: string, options?: CallOptions): Promise<void> {
    await this.#call("DELETE /games/{id}", { ...options, params: [id] });
  }

  async deletePlayer(handle: string, options?: CallOptions): Promise<void> {
    await this.#call("DELETE /players/{handle}", { ...options, params: [handle] });
  }

  async deleteTournament(id: string, options?: CallOptions): Promise<void> {
    await this.#call("DELETE /tournaments/{id}", { ...options, params: [id] });
  }

  /** Makes a new key for a player who lost theirs. The old key stops working at once. */
  resetKey(handle: string, options?: CallOptions): Promise<KeyReply> {
    return this.#call("POST /players/{handle}/key", { ...options, params: [handle] });
  }

  #call<Name extends keyof Routes>(route: Name, input?: RouteCall<Name>): Promise<ReplyOf<Routes[Name]>> {
    return call(this.#client, route, { ...input, token: this.#token });
  }
}
