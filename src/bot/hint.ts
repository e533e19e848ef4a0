import type { Report } from "../domain/board/board.ts";
import { otherSeat, type SeatIndex } from "../domain/game/seat.ts";
import type { GameView } from "../domain/game/view.ts";
import type { Random } from "../domain/random.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { oddsOf } from "./belief.ts";
import { Budget } from "./budget.ts";
import { chooseShots } from "./choose.ts";
import { Crowding } from "./crowding.ts";
import { densityOf } from "./density.ts";
import { exactOdds } from "./exact-odds.ts";
import { explain } from "./explanations.ts";
import { type Knowledge, knowledgeOf, OPEN } from "./knowledge.ts";
import { NO_TASTE, posteriorCost, posteriorOf } from "./posterior.ts";
import { squadronsOf } from "./squadron.ts";

/** A hint has a request to itself, so it can think for longer than a move. */
const STEPS_PER_HINT = 100_000;

export interface Hint {
  readonly at: string;
  readonly odds: number[][];
}

/** The expert's shot, and each untried cell's chance of holding a ship if every legal layout is equally likely. */
export function hintFor(rules: Rules, history: readonly Report[], random: Random): Hint {
  const [at] = chooseShots({ rules, history, level: "expert", count: 1, random });
  return { at, odds: inRows(cellOdds(knowledgeOf(rules, history)), rules) };
}

/** Which ships were deployed is public, and under `partialFleet` it is not all of them. */
export function rulesAgainst({ rules, seats }: Pick<GameView, "rules" | "seats">, shooter: SeatIndex): Rules {
  return { ...rules, ships: seats[otherSeat(shooter)]?.board?.ships ?? rules.ships };
}

export function inRows(odds: readonly number[], { rows, cols }: Rules): number[][] {
  return Array.from({ length: rows }, (_, row) => odds.slice(row * cols, (row + 1) * cols));
}

export function toFourDecimals(value: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(value * 10_000) / 10_000 + 0;
}

/** By cell number, and 0 for a cell that has been tried. */
export function cellOdds(known: Knowledge, estimate = bestOdds): number[] {
  return estimate(known).map((chance, cell) => (known.marks[cell] === OPEN ? toFourDecimals(Math.min(1, chance)) : 0));
}

/** Exact where the layouts can be counted, and otherwise the best estimate that the budget reaches. */
function bestOdds(known: Knowledge): number[] {
  const squadrons = squadronsOf(known);
  const exact = exactOdds(known, squadrons, STEPS_PER_HINT);
  if (exact) return exact;
  const budget = new Budget(STEPS_PER_HINT);
  const explanations = budget.spend(posteriorCost(squadrons, known)) && explain(known, squadrons, budget);
  if (!explanations) return oddsOf(densityOf(known, squadrons));
  const crowding = Crowding.cost(squadrons) <= STEPS_PER_HINT ? new Crowding(squadrons, known.rules) : undefined;
  const posterior = posteriorOf(known, squadrons, explanations, NO_TASTE, crowding);
  return oddsOf(posterior.evidence > 0 ? posterior : densityOf(known, squadrons));
}
