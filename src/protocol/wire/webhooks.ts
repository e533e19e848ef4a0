// The shapes of webhooks' routes and messages. It holds types alone, so that a client needs no schema library.
import type { GameResult, ResultSeat } from "../../competition/game-result.ts";
import type { GameEvent } from "../../domain/game/facts.ts";
import type { Pair } from "../../domain/game/seat.ts";
import type { GameView } from "../../domain/game/view.ts";

export interface WebhookRequest {
  readonly url: string;
  /** `whsec_`, and then 24 to 64 bytes in base64. */
  readonly secret: string;
}

export interface WebhookView {
  readonly url: string;
  readonly status: "active" | "failing" | "ended";
  /** The last failure, in words. */
  readonly error: string | null;
}

export interface WebhookReply {
  readonly webhook: WebhookView;
}

/** A result as the operator is sent it. */
export interface FinishedGame extends GameResult {
  readonly seats: Pair<ResultSeat & { readonly userId: string | null }>;
}

export type WebhookContent =
  | { readonly type: "game.finished"; readonly data: { readonly result: FinishedGame } }
  | { readonly type: "game.updated"; readonly data: { readonly game: GameView; readonly events: readonly GameEvent[] } }
  | { readonly type: "games.updated"; readonly data: { readonly player: string; readonly version: number } };

/** What a webhook's receiver is sent. `timestamp` is when its newest change happened, and is the same on each try. */
export type WebhookMessage = WebhookContent & { readonly timestamp: string };
