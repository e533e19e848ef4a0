import type { Size } from "../../domain/board/cell.ts";
import { hitsToWin } from "../../domain/rules/traits.ts";
import type { Knowledge } from "../knowledge/knowledge.ts";

/** Each further shot of a streak gets this share of the one before, so that a streak of any length has one bound. */
const STREAK_DECAY = 0.75;
/**
 * However long a streak is, its shots share this many moves' steps evenly. Without that the expert would stop thinking
 * halfway through a fleet that it knows by heart.
 */
const SHARED_MOVES = 3;
const LARGEST_PRESET_CELLS = 15 * 15;

/**
 * Bounds work by steps and not by time. A Worker's clock stands still while it computes, and a seeded game must be
 * the same on every machine. A step is about one pass of an inner loop.
 */
export class Budget {
  #steps: number;

  constructor(steps: number) {
    this.#steps = steps;
  }

  get left(): number {
    return this.#steps;
  }

  /** Takes the steps if there are that many left. */
  spend(steps: number): boolean {
    if (steps > this.#steps) return false;
    this.#steps -= steps;
    return true;
  }
}

/**
 * The steps that a board gets of an allowance. On one that is larger than any preset's, little is kept from other games
 * and little stays in the processor's cache, so a step takes about twice as long.
 */
export function stepsOn({ rows, cols }: Size, steps: number): number {
  return rows * cols > LARGEST_PRESET_CELLS ? steps / 2 : steps;
}

/** The budget for the next move, given the steps that the first move of a turn may take. */
export function budgetForMove({ rules, history }: Knowledge, steps: number): Budget {
  const streak =
    rules.turn === "streak" ? history.length - 1 - history.findLastIndex(({ result }) => result === "miss") : 0;
  return new Budget(
    stepsOn(rules, steps) * Math.max(STREAK_DECAY ** streak, Math.min(1, SHARED_MOVES / hitsToWin(rules))),
  );
}
