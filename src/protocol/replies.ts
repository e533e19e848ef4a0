// Every reply, and those in which the server speaks of itself. It holds types alone.
import type { AdminReplies } from "./wire/admin.ts";
import type { GameReplies } from "./wire/games.ts";
import type { HallReplies } from "./wire/hall.ts";
import type { PlayerReplies } from "./wire/players.ts";
import type { PushReplies } from "./wire/push.ts";
import type { TournamentReplies } from "./wire/tournaments.ts";
import type { WebhookReply } from "./wire/webhooks.ts";

export interface ServerReply {
  /** The package's. */
  readonly version: string;
  /** Whether creating a game needs a key. */
  readonly createKey: boolean;
  /** Whether it has players, ratings and tournaments. */
  readonly players: boolean;
  /** Whether its operator has listed any host that webhooks may call. */
  readonly webhooks: boolean;
  /** Whether it has puzzles. */
  readonly puzzles: boolean;
  /** Whether it has the operator's routes, backups and turn notices. */
  readonly directory: boolean;
}

/** By the name that routes and the OpenAPI document know each by. */
export interface Replies extends GameReplies, PlayerReplies, TournamentReplies, HallReplies, PushReplies, AdminReplies {
  WebhookReply: WebhookReply;
  ServerReply: ServerReply;
  HealthReply: { readonly ok: true };
  OpenApiDocument: Record<string, unknown>;
}
