// What a ladder is asked, and what it answers.
import type { RatingChange } from "../../competition/game-result.ts";
import type { RatedPreset } from "../../competition/level-ratings.ts";
import type { Rating } from "../../competition/rating.ts";
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import type { Level } from "../../domain/rules/rules.ts";
import type { LeaderboardKind, RankedPlayer } from "../../protocol/player-wire.ts";
import type { CallResult } from "../../protocol/problems.ts";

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
  /** When this call was made, by the room's clock. */
  readonly sentAt: number;
}

export interface Rated {
  readonly change: RatingChange;
  readonly rating: Rating;
}

export interface LadderRpc {
  /** Counts a game once, and gives the same answer until the game is released. A level's side is `null`. */
  rate(game: RatedGame): Promise<CallResult<Pair<Rated | null>>>;
  /** The game's room will make no call to `rate` after `time`, so the ladder can forget that it counted the game. */
  release(game: string, time: number): Promise<CallResult<null>>;
  best(kind: LeaderboardKind | undefined, limit: number): Promise<CallResult<RankedPlayer[]>>;
  /** Takes a deleted player off the leaderboard for good. */
  forget(handle: string): Promise<CallResult<null>>;
}
