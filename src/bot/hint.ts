import type { Report } from "../domain/board.ts";
import type { Random } from "../domain/random.ts";
import type { Rules } from "../domain/rules.ts";
import { oddsOf } from "./belief.ts";
import { Budget } from "./budget.ts";
import { exactOdds } from "./census.ts";
import { type Chart, chartOf, OPEN } from "./chart.ts";
import { densityOf } from "./density.ts";
import { chooseShots } from "./index.ts";
import { weigh } from "./inference.ts";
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
  const chart = chartOf(rules, history);
  const odds = bestOdds(chart).map((chance, cell) =>
    chart.marks[cell] === OPEN ? Math.round(Math.min(1, chance) * PRECISION) / PRECISION : 0,
  );
  return {
    at,
    odds: Array.from({ length: rules.rows }, (_, row) => odds.slice(row * rules.cols, (row + 1) * rules.cols)),
  };
}

function bestOdds(chart: Chart): number[] {
  const squadrons = squadronsOf(chart);
  return (
    exactOdds(chart, squadrons) ??
    oddsOf(weigh(chart, squadrons, "none", new Budget(STEPS_PER_HINT)) ?? densityOf(chart, squadrons))
  );
}
