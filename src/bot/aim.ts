import { pick, type Random } from "../domain/random.ts";
import type { Level } from "../domain/rules/rules.ts";
import { type Belief, oddsOf } from "./belief.ts";
import type { Budget } from "./budget.ts";
import { believe } from "./inference.ts";
import { BARREN, isUntried, type Knowledge } from "./knowledge.ts";
import { scoreByLines } from "./lines.ts";
import { placeOf, zeros } from "./spot.ts";
import { scoreForTheLongRun } from "./tactics.ts";

/** Scores this close differ by rounding alone. */
const TIE = 1e-9;

/** Up to `count` different untried cells, all chosen before any result is known. */
export function aim(known: Knowledge, level: Level, count: number, budget: Budget, random: Random): number[] {
  const thinks = level === "hard" || level === "expert";
  const belief = thinks ? believe(known, level === "expert" ? "edges" : "none", budget) : null;
  const scores = scoreCells(known, level, belief, random);
  const chosen: number[] = [];
  const taken = known.marks.map((mark) => !isUntried(mark));
  while (chosen.length < count) {
    const best = bestCells(scores, taken, (cell) => level !== "easy" && known.marks[cell] === BARREN);
    if (best.length === 0) break;
    const cell = pick(best, random);
    taken[cell] = true;
    if (chosen.push(cell) < count && belief) discountNeighbours(scores, cell, belief, known);
  }
  return chosen;
}

function scoreCells(known: Knowledge, level: Level, belief: Belief | null, random: Random): number[] {
  if (level === "easy") return zeros(known.marks.length);
  if (!belief) return scoreByLines(known);
  return level === "expert" ? scoreForTheLongRun(known, belief, random) : oddsOf(belief);
}

function bestCells(
  scores: readonly number[],
  taken: readonly boolean[],
  isLastResort: (cell: number) => boolean,
): number[] {
  const best: number[] = [];
  let top = Number.NEGATIVE_INFINITY;
  for (let cell = 0; cell < scores.length; cell++) {
    if (taken[cell]) continue;
    const score = isLastResort(cell) ? -1 : scores[cell];
    if (score < top - TIE) continue;
    if (score > top + TIE) {
      best.length = 0;
      top = score;
    }
    best.push(cell);
  }
  return best;
}

/** A salvo spreads out: a ship that one shot is about to find is no use to the next in its row or column. */
function discountNeighbours(scores: number[], cell: number, { wounded }: Belief, { rules, afloat }: Knowledge): void {
  const reach = Math.max(...afloat.map((ship) => rules.ships[ship].size));
  const { row, col } = placeOf(cell, rules);
  const discount = (other: number, distance: number): void => {
    const shared = (1 - distance / reach) * (rules.orientation === "any" ? 0.5 : 1);
    scores[other] -= (scores[other] - wounded[other]) * shared;
  };
  for (let distance = 1; distance < reach; distance++) {
    if (col >= distance) discount(cell - distance, distance);
    if (col + distance < rules.cols) discount(cell + distance, distance);
    if (rules.orientation === "horizontal") continue;
    if (row >= distance) discount(cell - distance * rules.cols, distance);
    if (row + distance < rules.rows) discount(cell + distance * rules.cols, distance);
  }
}
