import type { Report } from "../board/report.ts";
import type { GameEvent } from "./facts.ts";
import type { Pair } from "./seat.ts";
import type { GameView } from "./view.ts";

/** A finished game with all of its events. */
export interface GameRecord {
  readonly game: GameView;
  readonly events: readonly GameEvent[];
}

export interface ReviewedShot {
  readonly at: string;
  readonly result: Report["result"];
  /** The chance that the cell held a ship, from this seat's earlier moves alone. */
  readonly odds: number;
  readonly best: { readonly at: string; readonly odds: number };
}

export interface SeatReview {
  readonly hits: number;
  /** The sum of the shots' odds. */
  readonly expected: number;
  /** Hits beyond those expected. */
  readonly luck: number;
  /** 1 for a seat that always fired where a hint would have. */
  readonly aim: number;
  /** The shots at which some cell was worse than the best. With none, `aim` says nothing. */
  readonly choices: number;
  readonly shots: readonly ReviewedShot[];
}

export interface Review {
  /** `null` for a seat that fired nothing. */
  readonly seats: Pair<SeatReview | null>;
}
