import type { Rules } from "../domain/rules/rules.ts";
import { type Spot, zeros } from "./spot.ts";

/**
 * The chance that a ship of one size, spread over `spots`, is in the way of another.
 * The spots that clash with a berth start inside one rectangle for each direction, so summed areas answer at once.
 */
export class ClashTable {
  readonly #sums: number[];
  readonly #size: number;
  readonly #rows: number;
  readonly #cols: number;
  readonly #margin: number;

  constructor(size: number, spots: readonly Spot[], chances: readonly number[], { rows, cols, touching }: Rules) {
    const width = cols + 1;
    const layer = (rows + 1) * width;
    const sums = zeros(2 * layer);
    for (let index = 0; index < spots.length; index++) {
      const { row, col, vertical } = spots[index];
      sums[(vertical ? layer : 0) + (row + 1) * width + col + 1] = chances[index];
    }
    for (let line = width; line < sums.length; line += width) {
      if (line === layer) continue;
      for (let at = line + 1, run = 0; at < line + width; at++) {
        run += sums[at];
        sums[at] = run + sums[at - width];
      }
    }
    this.#sums = sums;
    this.#size = size;
    this.#rows = rows;
    this.#cols = cols;
    this.#margin = touching ? 0 : 1;
  }

  chanceClearOf({ row, col, size, vertical }: Spot): number {
    const sums = this.#sums;
    const margin = this.#margin;
    const width = this.#cols + 1;
    const layer = (this.#rows + 1) * width;
    const top = Math.max(0, row - margin) * width;
    const left = Math.max(0, col - margin);
    const bottom = Math.min(this.#rows, row + (vertical ? size : 1) + margin) * width;
    const right = Math.min(this.#cols, col + (vertical ? 1 : size) + margin);
    const farTop = layer + Math.max(0, row - margin - this.#size + 1) * width;
    const farLeft = Math.max(0, col - margin - this.#size + 1);
    const lying = sums[bottom + right] - sums[top + right] - sums[bottom + farLeft] + sums[top + farLeft];
    const standing =
      sums[layer + bottom + right] - sums[farTop + right] - sums[layer + bottom + left] + sums[farTop + left];
    return Math.max(0, 1 - lying - standing);
  }
}
