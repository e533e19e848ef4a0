// A player's rating on one preset. One game is one period, and so is each whole day without a game.
import { DAY_MS } from "../domain/time.ts";
import { afterIdling, afterPeriod, type Glicko, SCALE, type Strength, UNRATED } from "./glicko.ts";

/** Stored, and never rounded. */
export interface Rating extends Glicko {
  readonly games: number;
  readonly wins: number;
  readonly playedAt: number;
}

export interface RatingView {
  readonly rating: number;
  readonly deviation: number;
  readonly provisional: boolean;
  readonly games: number;
  readonly wins: number;
}

const SETTLED_DEVIATION = 110;

/** `undefined` stands for a player who has yet to play. */
export function strengthAt(rating: Rating | undefined, time: number): Glicko {
  return rating ? afterIdling(rating, Math.max(0, Math.floor((time - rating.playedAt) / DAY_MS))) : UNRATED;
}

/** `score` is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function afterGame(rating: Rating | undefined, opponent: Strength, score: number, time: number): Rating {
  const { games = 0, wins = 0, playedAt = time } = rating ?? {};
  const strength = afterPeriod(strengthAt(rating, time), [{ opponent, score }]);
  return { ...strength, games: games + 1, wins: wins + Number(score === 1), playedAt: Math.max(playedAt, time) };
}

export function viewOfRating(rating: Rating, time: number): RatingView {
  const { deviation } = strengthAt(rating, time);
  const { games, wins } = rating;
  return {
    rating: Math.round(rating.rating),
    deviation: Math.round(deviation),
    provisional: deviation > SETTLED_DEVIATION,
    games,
    wins,
  };
}

/** When idle days will have made a rating provisional again. `null` if it is so already. */
export function settledUntil({ deviation, volatility, playedAt }: Rating): number | null {
  if (deviation > SETTLED_DEVIATION) return null;
  const idleDays = Math.floor((SETTLED_DEVIATION ** 2 - deviation ** 2) / (SCALE * volatility) ** 2);
  return playedAt + (idleDays + 1) * DAY_MS;
}
