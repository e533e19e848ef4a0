import type { Report } from "../domain/board.ts";
import type { Random } from "../domain/random.ts";
import type { Rules } from "../domain/rules.ts";
import { oddsOf } from "./belief.ts";
import { Budget } from "./budget.ts";
import { Crowding } from "./crowding.ts";
import { densityOf } from "./density.ts";
import { exactOdds } from "./exact-odds.ts";
import { explain } from "./explanations.ts";
import { chooseShots } from "./index.ts";
import { type Knowledge, knowledgeOf, OPEN } from "./knowledge.ts";
import { NO_TASTE, posteriorCost, posteriorOf } from "./posterior.ts";
import { squadronsOf } from "./squadron.ts";

/** A hint has a request to itself, so it can think for longer than a move. */
const STEPS_PER_HINT = 100_000;
const PRECISION = 10_000;

export interface Hint {
  readonly at: string;
  readonly odds: number[][];
}

/** The expert's shot, and each untried cell's chance of holding a ship if every legal layout is equally likely. */
export function hintFor(rules: Rules, history: readonly Report[], random: Random): Hint {
  const [at] = chooseShots({ rules, history, level: "expert", count: 1, random });
  const known = knowledgeOf(rules, history);
  const odds = bestOdds(known).map((chance, cell) =>
    known.marks[cell] === OPEN ? Math.round(Math.min(1, chance) * PRECISION) / PRECISION : 0,
  );
  return {
    at,
    odds: Array.from({ length: rules.rows }, (_, row) => odds.slice(row * rules.cols, (row + 1) * rules.cols)),
  };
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
