import type { Fleet } from "../../domain/fleet/fleet.ts";
import { pick, type Random } from "../../domain/random.ts";
import type { Level } from "../../domain/rules/rules.ts";
import { generalBelief } from "../general/general-odds.ts";
import { isUntried, type Knowledge, perhapsCleared, USELESS } from "../knowledge/knowledge.ts";
import { numberedCell } from "../knowledge/places.ts";
import { type Belief, oddsOf, zeros } from "../odds/belief.ts";
import { isStraightGame, straightBelief } from "../straight/straight-odds.ts";
import { likingsFrom } from "./habits.ts";
import { scoreByLines } from "./lines.ts";
import { scoreForTheLongRun } from "./tactics.ts";

/** Scores this close differ by rounding alone. */
const TIE = 1e-9;

/** Gives the cells' scores for the next shot of a move, given the cells that the move has so far. */
export type Scorer = (chosen: readonly number[]) => readonly number[];

/** Up to `count` different untried cells, all chosen before any result is known. */
export function aim(known: Knowledge, level: Level, count: number, past: readonly Fleet[], random: Random): number[] {
  const scorer = scorerFor(known, level, past, random);
  const taken = known.marks.map((mark) => !isUntried(mark));
  const mayBeRefused = new Set(perhapsCleared(known));
  const chosen: number[] = [];
  while (chosen.length < count && taken.includes(false)) {
    const scores = scorer(chosen);
    const scoreOf = (cell: number): number => {
      if (mayBeRefused.size > 0 && mayBeRefused.has(cell)) return -2 - 1 / (1 + scores[cell]);
      return level !== "easy" && known.marks[cell] === USELESS ? -1 : scores[cell];
    };
    const cell = pick(bestCells(taken, scoreOf), random);
    taken[cell] = true;
    chosen.push(cell);
  }
  return chosen;
}

function scorerFor(known: Knowledge, level: Level, past: readonly Fleet[], random: Random): Scorer {
  const fixed =
    (scores: readonly number[]): Scorer =>
    () =>
      scores;
  if (level === "easy") return fixed(zeros(known.marks.length));
  if (level === "medium") return fixed(scoreByLines(known));
  const likings = level === "expert" ? likingsFrom(past, known.rules) : undefined;
  const isFast = isStraightGame(known.rules) && !likings;
  const belief = isFast ? straightBelief(known, level === "expert") : generalBelief(known, likings);
  if (!belief) return fixed(scoreByLines(known));
  return spreadingOut(level === "expert" ? scoreForTheLongRun(known, belief, random) : oddsOf(belief), belief, known);
}

function bestCells(taken: readonly boolean[], scoreOf: (cell: number) => number): number[] {
  const best: number[] = [];
  let top = Number.NEGATIVE_INFINITY;
  for (let cell = 0; cell < taken.length; cell++) {
    if (taken[cell]) continue;
    const score = scoreOf(cell);
    if (score < top - TIE) continue;
    if (score > top + TIE) {
      best.length = 0;
      top = score;
    }
    best.push(cell);
  }
  return best;
}

/** A simple way to spread a salvo: a ship that one shot is about to find is no use to the next in its row or column. */
function spreadingOut(scores: number[], { wounded }: Belief, { rules, afloat }: Knowledge): Scorer {
  return (chosen) => {
    if (chosen.length === 0) return scores;
    const cell = chosen[chosen.length - 1];
    const reach = Math.max(...afloat.map((ship) => rules.ships[ship].size));
    const { row, col } = numberedCell(cell, rules);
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
    return scores;
  };
}
