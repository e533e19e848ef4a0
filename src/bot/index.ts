import type { Report } from "../domain/board.ts";
import { formatCell } from "../domain/cell.ts";
import type { Random } from "../domain/random.ts";
import { LEVELS, type Level, type Rules } from "../domain/rules.ts";
import { aim } from "./aim.ts";
import { budgetForMove } from "./budget.ts";
import { knowledgeOf } from "./knowledge.ts";
import { placeOf } from "./spot.ts";

export interface Situation {
  readonly rules: Rules;
  /** This shooter's own shots, in order. */
  readonly history: readonly Report[];
  readonly level: Level;
  /** How many cells the move holds. */
  readonly count: number;
  readonly random: Random;
}

/**
 * The computer's next move: `count` different untried cells, or as many as are left.
 * It is given no fleet, so it cannot cheat.
 * @example chooseShots({ rules, history: [], level: "expert", count: 1, random: Math.random }); // ["E5"]
 */
export function chooseShots({ rules, history, level, count, random }: Situation): string[] {
  if (!LEVELS.includes(level)) throw new RangeError(`The level must be one of ${LEVELS.join(", ")}.`);
  const cells = aim(knowledgeOf(rules, history), level, count, budgetForMove(rules, history), random);
  return cells.map((cell) => formatCell(placeOf(cell, rules)));
}
