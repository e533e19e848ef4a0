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

/** A rating is provisional, and has no rank, while its deviation is above this. */
export const SETTLED_DEVIATION = 110;
/** On an open server, wins over one opponent move ratings until the winner is this far ahead over so many days. */
export const MAX_LEAD = 5;
export const LEAD_DAYS = 30;

/**
 * Each point that wins over provisional players add above this rating widens the deviation by as much. Otherwise
 * somebody who was one game short of a rank could first raise their rating as far as they liked with second accounts.
 */
const MAX_UNPROVEN = 1700;

/** What a game changes: the rating and its deviation, the rating alone, or neither. It is counted in `games` anyway. */
export type Weight = "full" | "rating" | "none";

/** `undefined` stands for a player who has yet to play. */
export function strengthAt(rating: Rating | undefined, time: number): Glicko {
  return rating ? afterIdling(rating, Math.max(0, Math.floor((time - rating.playedAt) / DAY_MS))) : UNRATED;
}

function isProvisional({ deviation }: Pick<Strength, "deviation">): boolean {
  return deviation > SETTLED_DEVIATION;
}

/**
 * The weight of a game against another player where anyone can register again, and lose to themselves.
 * `lead` is how many more recent games its winner had won than lost against its loser.
 */
export function weightInTheOpen(own: Strength, opponent: Strength, lead: number): Weight {
  if (lead >= MAX_LEAD) return "none";
  if (!isProvisional(opponent)) return "full";
  return isProvisional(own) ? "rating" : "none";
}

/** `score` is 1 for a win, 0.5 for a draw and 0 for a loss. */
export function afterGame(
  rating: Rating | undefined,
  opponent: Strength,
  score: number,
  time: number,
  weight: Weight = "full",
): Rating {
  const { games = 0, wins = 0, playedAt = time } = rating ?? {};
  const counts = { games: games + 1, wins: wins + Number(score === 1) };
  // The idle days run on, or such games would keep a player on the leaderboard for ever.
  if (weight === "none") return { ...(rating ?? UNRATED), ...counts, playedAt };
  const before = strengthAt(rating, time);
  const after = afterPeriod(before, [{ opponent, score }]);
  const strength = weight === "full" ? after : movedOnly(before, after.rating);
  return { ...strength, ...counts, playedAt: Math.max(playedAt, time) };
}

function movedOnly(before: Glicko, rating: number): Glicko {
  const doubt = Math.max(0, rating - Math.max(before.rating, MAX_UNPROVEN));
  return { rating, deviation: Math.min(UNRATED.deviation, before.deviation + doubt), volatility: before.volatility };
}

export function viewOfRating(rating: Rating, time: number): RatingView {
  const { deviation } = strengthAt(rating, time);
  const { games, wins } = rating;
  return {
    rating: Math.round(rating.rating),
    deviation: Math.round(deviation),
    provisional: isProvisional({ deviation }),
    games,
    wins,
  };
}

/** When idle days will have made a rating provisional again. `null` if it is so already. */
export function settledUntil({ deviation, volatility, playedAt }: Rating): number | null {
  if (isProvisional({ deviation })) return null;
  const idleDays = Math.floor((SETTLED_DEVIATION ** 2 - deviation ** 2) / (SCALE * volatility) ** 2);
  return playedAt + (idleDays + 1) * DAY_MS;
}
