import type { Rules } from "../../domain/rules/rules.ts";
import type { NumberedPlace } from "../knowledge/places.ts";
import { zeros } from "../odds/belief.ts";

/**
 * The chance that a ship of one size, spread over `places`, is in the way of another.
 * The places that clash with a given one all start inside one rectangle for each direction, so a table of summed
 * areas gives the answer in a few steps.
 */
export class ClashTable {
  readonly #sums: number[];
  readonly #size: number;
  readonly #rows: number;
  readonly #cols: number;
  readonly #margin: number;

  constructor(
    size: number,
    places: readonly NumberedPlace[],
    chances: readonly number[],
    { rows, cols, touching }: Rules,
  ) {
    const width = cols + 1;
    const layer = (rows + 1) * width;
    const sums = zeros(2 * layer);
    for (let index = 0; index < places.length; index++) {
      const { row, col, pose } = places[index];
      sums[(pose.height > 1 ? layer : 0) + (row + 1) * width + col + 1] = chances[index];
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

  chanceClearOf({ row, col, pose }: NumberedPlace): number {
    const sums = this.#sums;
    const margin = this.#margin;
    const width = this.#cols + 1;
    const layer = (this.#rows + 1) * width;
    const top = Math.max(0, row - margin) * width;
    const left = Math.max(0, col - margin);
    const bottom = Math.min(this.#rows, row + pose.height + margin) * width;
    const right = Math.min(this.#cols, col + pose.width + margin);
    const farTop = layer + Math.max(0, row - margin - this.#size + 1) * width;
    const farLeft = Math.max(0, col - margin - this.#size + 1);
    const horizontal = sums[bottom + right] - sums[top + right] - sums[bottom + farLeft] + sums[top + farLeft];
    const vertical =
      sums[layer + bottom + right] - sums[farTop + right] - sums[layer + bottom + left] + sums[farTop + left];
    return Math.max(0, 1 - horizontal - vertical);
  }
}
