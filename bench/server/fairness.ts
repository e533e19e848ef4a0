// Simulates an open server's ratings, with the functions that a ladder uses and no server.
import { type Strength, UNRATED } from "../../src/competition/glicko.ts";
import { LEVEL_RATINGS, strengthOfLevel } from "../../src/competition/level-ratings.ts";
import {
  afterGame,
  type Rating,
  type RatingView,
  strengthAt,
  viewOfRating,
  weightInTheOpen,
} from "../../src/competition/rating.ts";
import { type Random, seededRandom } from "../../src/domain/random.ts";
import { LEVELS, type Level } from "../../src/domain/rules/rules.ts";
import { median, printTable, quantile, times } from "../figures.ts";

const RUNS = 2000;

function against(opponent: Strength, rating: Rating | undefined, wins: boolean): Rating {
  return afterGame(rating, opponent, Number(wins), 0, weightInTheOpen(strengthAt(rating, 0), opponent, 0));
}

/** A game at one's true strength, against another newcomer or else the classic level that is nearest in rating. */
function honestGame(rating: Rating | undefined, strength: number, isNewcomer: boolean, random: Random): Rating {
  const gap = (level: Level): number => Math.abs(LEVEL_RATINGS.classic[level] - strengthAt(rating, 0).rating);
  const opponent = isNewcomer ? UNRATED : strengthOfLevel("classic", LEVELS.toSorted((a, b) => gap(a) - gap(b))[0]);
  return against(opponent, rating, random() < 1 / (1 + 10 ** ((opponent.rating - strength) / 400)));
}

/** `newcomers` is the share of the games that are against other newcomers. */
export function gamesToSettle(strength: number, newcomers: number, random: Random): number {
  let rating: Rating | undefined;
  do rating = honestGame(rating, strength, random() < newcomers, random);
  while (viewOfRating(rating, 0).provisional);
  return rating.games;
}

/** The first ranked rating of a player of strength 1500 who, when nearly ranked, beats so many new accounts. */
export function rankAfterLateFarming(wins: number, random: Random): number {
  let rating = honestGame(undefined, 1500, false, random);
  while (rating.deviation > 120) rating = honestGame(rating, 1500, false, random);
  for (let won = 0; won < wins; won++) rating = against(UNRATED, rating, true);
  while (viewOfRating(rating, 0).provisional) rating = honestGame(rating, 1500, false, random);
  return Math.round(rating.rating);
}

/** One person's first account after 200 games against their others in turn, of which it wins one in `winEvery`. */
export function afterFarming(accounts: number, winEvery: number): RatingView {
  let first: Rating | undefined;
  const others: (Rating | undefined)[] = [];
  const leads = times(accounts, () => 0);
  for (let game = 0; game < 200; game++) {
    const [nth, score] = [game % accounts, Number(game % winEvery === 0)];
    const [own, other] = [strengthAt(first, 0), strengthAt(others[nth], 0)];
    const lead = score ? leads[nth] : -leads[nth];
    first = afterGame(first, other, score, 0, weightInTheOpen(own, other, lead));
    others[nth] = afterGame(others[nth], own, 1 - score, 0, weightInTheOpen(other, own, lead));
    leads[nth] += score ? 1 : -1;
  }
  return viewOfRating(first as Rating, 0);
}

export async function ratingFairness(): Promise<void> {
  const random = seededRandom("fairness");
  const settling = [1300, 1500, 1700].flatMap((strength) =>
    [0, 0.5].map((newcomers) => {
      const games = times(RUNS, () => gamesToSettle(strength, newcomers, random));
      return [strength, newcomers, median(games), quantile(games, 0.95)];
    }),
  );
  printTable(`Games until ranked, in ${RUNS} runs`, ["Strength", "Share against newcomers", "Median", "p95"], settling);
  const farmed = [1, 5, 200].map((accounts) => {
    const { rating, deviation, provisional } = afterFarming(accounts, 1);
    return [accounts, rating, deviation, provisional ? "No" : "Yes"];
  });
  printTable("After 200 wins over second accounts", ["Accounts", "Rating", "Deviation", "Ranked"], farmed);
  const late = [0, 5, 10, 30, 200].map((wins) => [wins, median(times(RUNS, () => rankAfterLateFarming(wins, random)))]);
  printTable("A player of strength 1500 who farms when nearly ranked", ["Wins farmed", "First rank, median"], late);
}
