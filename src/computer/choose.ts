import { formatCell } from "../domain/board/cell.ts";
import type { Grid } from "../domain/board/grid.ts";
import type { Report } from "../domain/board/report.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import type { Random } from "../domain/random.ts";
import type { Level, Rules } from "../domain/rules/rules.ts";
import { aim } from "./aim/aim.ts";
import { knowledgeOf } from "./knowledge/knowledge.ts";
import { numberedCell } from "./knowledge/places.ts";

/** The expert remembers this many of an opponent's fleets. */
export const MAX_PAST_FLEETS = 20;

export interface Situation {
  readonly rules: Rules;
  /** This shooter's own shots, in order, as they were told. */
  readonly history: readonly Report[];
  readonly level: Level;
  /** How many cells the move holds. */
  readonly count: number;
  readonly random: Random;
  /**
   * The enemy's board as it is told. Where ships may not touch, a hit on a head clears water around cells that were
   * never hit, and the history alone cannot say which.
   */
  readonly grid?: Grid;
  /** This opponent's earlier fleets under the same rules, oldest first. Only the expert uses them, and only the last 20. */
  readonly past?: readonly Fleet[];
}

/** The computer's next move, from a history in canonical form. It is not given the enemy's fleet, so it cannot cheat. */
export function chooseShots({ rules, history, level, count, random, grid, past = [] }: Situation): string[] {
  const cells = aim(knowledgeOf(rules, history, grid), level, count, past.slice(-MAX_PAST_FLEETS), random);
  return cells.map((cell) => formatCell(numberedCell(cell, rules)));
}
