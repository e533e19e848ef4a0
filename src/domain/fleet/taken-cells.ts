import type { Rules } from "../rules/rules.ts";
import type { Place } from "./place.ts";
import { type Spacing, spacingOf } from "./pose.ts";

/** The cells that ships have taken, as a bit mask for each row, so that a place is tested against all ships at once. */
export class TakenCells {
  /** Like a pose's masks, these have a border of one cell. */
  readonly #rows: Int32Array;
  readonly #spacing: Spacing;

  constructor(rules: Pick<Rules, "rows" | "touching" | "touchCorners">) {
    this.#rows = new Int32Array(rules.rows + 2);
    this.#spacing = spacingOf(rules);
  }

  clear(): void {
    const rows = this.#rows;
    // For so few rows, a loop is several times as quick as `fill`.
    for (let row = 0; row < rows.length; row++) rows[row] = 0;
  }

  /** Whether another ship may take this place. */
  admits({ row, col, pose }: Place): boolean {
    const rows = this.#rows;
    const masks = pose.masks[this.#spacing];
    for (let down = 0; down < masks.length; down++) if (rows[row + down] & (masks[down] << col)) return false;
    return true;
  }

  /** Puts a ship in a free place, or takes it out of its own. */
  toggle({ row, col, pose }: Place): void {
    const rows = this.#rows;
    const masks = pose.masks[0];
    for (let down = 1; down <= pose.height; down++) rows[row + down] ^= masks[down] << col;
  }
}
