import type { Report } from "../domain/board/board.ts";
import { formatCell } from "../domain/board/cell.ts";
import type { Random } from "../domain/random.ts";
import type { Level, Rules } from "../domain/rules/rules.ts";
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

/** The computer's next move, from a history in canonical form. It is given no fleet, so it cannot cheat. */
export function chooseShots({ rules, history, level, count, random }: Situation): string[] {
  const cells = aim(knowledgeOf(rules, history), level, count, budgetForMove(rules, history), random);
  return cells.map((cell) => formatCell(placeOf(cell, rules)));
}
