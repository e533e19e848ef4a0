// How much a tournament asks of people who play by hand. The times are rough, and are meant for fitting one into a lesson.
import type { Rules } from "../../domain/rules/rules.ts";
import type { TournamentFormat } from "../tournament.ts";
import { gamesToGo, NO_SCORE, roundsFor } from "./bracket.ts";

const SECONDS_A_SHOT = 3;
const SECONDS_TO_PLACE = 60;
/** A round of a knockout lasts as long as its slowest game. */
const SLOWEST_GAME = 1.25;

export interface Plan {
  readonly format: TournamentFormat;
  readonly games: number;
}

export interface Estimate {
  /** How many games one person plays. */
  readonly fewest: number;
  readonly most: number;
  readonly minutes: number;
}

/** From the plan in which people play most to the one in which they play least. */
const PLANS: readonly Plan[] = [
  { format: "round-robin", games: 2 },
  { format: "round-robin", games: 1 },
  { format: "knockout", games: 3 },
  { format: "knockout", games: 1 },
];

export function estimate({ format, games }: Plan, people: number, { rows, cols }: Rules): Estimate {
  // Each side fires at about half of the board.
  const gameMinutes = (SECONDS_TO_PLACE + rows * cols * SECONDS_A_SHOT) / 60;
  if (format === "knockout") {
    const most = roundsFor(people) * games;
    return { fewest: gamesToGo(NO_SCORE, games), most, minutes: Math.ceil(most * gameMinutes * SLOWEST_GAME) };
  }
  const each = (people - 1) * games;
  // With an odd number somebody sits out of every round, which takes one round more.
  return { fewest: each, most: each, minutes: Math.ceil((each + (people % 2) * games) * gameMinutes) };
}

/** The fullest plan that fits the time, or `undefined` if none does. */
export function suggestPlan(people: number, minutes: number, rules: Rules): Plan | undefined {
  return PLANS.find((plan) => estimate(plan, people, rules).minutes <= minutes);
}
