import type { Rules } from "../rules/rules.ts";
import type { Berth } from "./berth.ts";

/** The cells that ships occupy, as a bit mask for each row and each column, so that a berth is tested in one step. */
export class Occupancy {
  /** Rows, then columns. Lines and bits start at 1, which leaves an empty border to look into. */
  readonly #lines: Int32Array;
  readonly #firstColumn: number;
  readonly #touching: boolean;

  constructor({ rows, cols, touching }: Rules) {
    this.#lines = new Int32Array(rows + cols + 3);
    this.#firstColumn = rows + 2;
    this.#touching = touching;
  }

  clear(): void {
    this.#lines.fill(0);
  }

  admits({ row, col, size, vertical }: Berth): boolean {
    const lines = this.#lines;
    const line = vertical ? this.#firstColumn + col : row + 1;
    const offset = vertical ? row : col;
    if (this.#touching) return (lines[line] & (((1 << size) - 1) << (offset + 1))) === 0;
    const nearby = lines[line - 1] | lines[line] | lines[line + 1];
    return (nearby & (((4 << size) - 1) << offset)) === 0;
  }

  /** Puts a ship in a free berth, or takes it out of its own. */
  toggle({ row, col, size, vertical }: Berth): void {
    const lines = this.#lines;
    const along = vertical ? this.#firstColumn + col : row + 1;
    const firstAcross = vertical ? row + 1 : this.#firstColumn + col;
    const bit = 2 << (vertical ? col : row);
    lines[along] ^= ((1 << size) - 1) << ((vertical ? row : col) + 1);
    for (let line = firstAcross; line < firstAcross + size; line++) lines[line] ^= bit;
  }
}
