// What a ladder is asked, and what it answers.
import type { RatingChange } from "../../competition/game-result.ts";
import type { RatedPreset } from "../../competition/level-ratings.ts";
import type { Rating } from "../../competition/rating.ts";
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import type { Level } from "../../domain/rules/rules.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Leaderboard, LeaderboardKind } from "../../protocol/wire/players.ts";
import type { PlayerCard } from "../player-card.ts";

export interface Contender {
  readonly handle: string;
  readonly bot: boolean;
}

export interface RatedGame {
  readonly id: string;
  readonly preset: RatedPreset;
  readonly finishedAt: number;
  readonly sides: Pair<Contender | Level>;
  readonly winner: SeatIndex | "draw";
  readonly sentAt?: number;
}

export interface Rated {
  readonly change: RatingChange;
  readonly rating: Rating;
}

export interface LeaderboardPage {
  readonly kind?: LeaderboardKind;
  readonly limit?: number;
  /** The `next` of the page before. */
  readonly after?: string;
}

/** Every method is safe to repeat. */
export interface LadderRpc {
  /** Counts a game once, and gives the same answer each time. A level's side is `null`. */
  rate(game: RatedGame): Promise<CallResult<Pair<Rated | null>>>;
  best(page: LeaderboardPage, isOperator: boolean): Promise<CallResult<Omit<Leaderboard, "levels">>>;
  receiveCard(card: PlayerCard): Promise<CallResult<null>>;
}
