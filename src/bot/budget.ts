import type { Report } from "../domain/board/board.ts";
import type { Rules } from "../domain/rules/rules.ts";

const STEPS_PER_MOVE = 18_000;
/** Each further shot of a streak gets this share of the one before, so that a streak of any length has one bound. */
const STREAK_DECAY = 0.8;

/** Bounds work by steps, because a Worker's clock stands still while it computes. A step is about one inner loop. */
export class Budget {
  #steps: number;

  constructor(steps: number) {
    this.#steps = steps;
  }

  /** Takes the steps if there are that many left. */
  spend(steps: number): boolean {
    if (steps > this.#steps) return false;
    this.#steps -= steps;
    return true;
  }
}

export function budgetForMove(rules: Rules, history: readonly Report[]): Budget {
  const streak =
    rules.turn === "streak" ? history.length - 1 - history.findLastIndex(({ result }) => result === "miss") : 0;
  return new Budget(STEPS_PER_MOVE * STREAK_DECAY ** streak);
}
