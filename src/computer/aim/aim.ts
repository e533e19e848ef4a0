import type { Fleet } from "../../domain/fleet/fleet.ts";
import { pick, type Random } from "../../domain/random.ts";
import type { Level } from "../../domain/rules/rules.ts";
import { generalBelief } from "../general/general-odds.ts";
import { isUntried, type Knowledge, perhapsCleared, USELESS } from "../knowledge/knowledge.ts";
import { oddsOf, zeros } from "../odds/belief.ts";
import { isStraightGame, straightBelief } from "../straight/straight-odds.ts";
import { expertScorer } from "./expert.ts";
import { oddsOfDamage } from "./heads.ts";
import { scoreByLines } from "./lines.ts";
import { type Scorer, spreadingOut } from "./salvo.ts";

/** Scores this close differ by rounding alone. */
const TIE = 1e-9;

/** Up to `count` different untried cells, all chosen before any result is known. */
export function aim(known: Knowledge, level: Level, count: number, past: readonly Fleet[], random: Random): number[] {
  const scorer = scorerFor(known, level, count, past, random);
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

/** Each level falls back on a simpler method when the budget does not pay for its own. */
function scorerFor(known: Knowledge, level: Level, count: number, past: readonly Fleet[], random: Random): Scorer {
  if (level === "easy") return unchanging(zeros(known.marks.length));
  const reasoned =
    level === "hard" ? hardScorer(known) : level === "expert" && expertScorer(known, count, past, random);
  return reasoned || unchanging(scoreByLines(known));
}

function unchanging(scores: readonly number[]): Scorer {
  return () => scores;
}

function hardScorer(known: Knowledge): Scorer | null {
  if (isStraightGame(known.rules)) {
    const belief = straightBelief(known, false);
    return belief && spreadingOut(oddsOf(belief), belief, known);
  }
  const belief = generalBelief(known);
  return belief && spreadingOut(oddsOfDamage(belief), belief, known);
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
