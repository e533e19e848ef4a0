import { type Cell, cellAt, formatCell, inReadingOrder, type Size } from "../board/cell.ts";
import type { Random } from "../random.ts";
import { MAX_SIDE, type Rules, type ShipClass } from "../rules/rules.ts";
import { formOf, type Pose, posesOf, spacingOf } from "./pose.ts";

/** Where a ship lies: a pose, with the top left of its box at this row and column. */
export interface Place extends Cell {
  readonly pose: Pose;
}

/**
 * Every place that a ship can take on the empty board. Placing, drawing and the computer all use this list. A fleet of
 * many shapes has 200,000 places on a large board, so each is held as a code of two bytes until it is asked for.
 */
export class Places {
  readonly poses: readonly Pose[];
  /** In rising order. */
  readonly #codes: Uint16Array;

  constructor(ship: ShipClass, rules: Rules) {
    this.poses = posesOf(ship, rules);
    const land = landMasks(rules);
    const codes = new Uint16Array(this.poses.length * rules.rows * rules.cols);
    let count = 0;
    for (const [index, pose] of this.poses.entries()) {
      const starts = Array.from({ length: rules.rows }, (_, row) => freeColumns(pose, row, land, rules));
      const [lines, steps] = isTall(pose) ? [rules.cols, rules.rows] : [rules.rows, rules.cols];
      for (let line = 0, tall = isTall(pose); line < lines; line++) {
        for (let step = 0; step < steps; step++) {
          if (tall ? starts[step] & (1 << line) : starts[line] & (1 << step))
            codes[count++] = codeOf(index, line, step);
        }
      }
    }
    this.#codes = codes.subarray(0, count);
  }

  get length(): number {
    return this.#codes.length;
  }

  at(index: number): Place {
    const code = this.#codes[index];
    const pose = this.poses[code >> 10];
    const line = (code >> 5) & 31;
    const step = code & 31;
    const tall = isTall(pose);
    return { row: tall ? step : line, col: tall ? line : step, pose };
  }

  /** The place's position in the list, or -1 if it is off the board or on land. */
  indexOf({ row, col, pose }: Place): number {
    const codes = this.#codes;
    const code = codeOf(this.poses.indexOf(pose), isTall(pose) ? col : row, isTall(pose) ? row : col);
    let low = 0;
    for (let high = codes.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (codes[middle] < code) low = middle + 1;
      else high = middle;
    }
    return row >= 0 && col >= 0 && codes[low] === code ? low : -1;
  }

  pick(random: Random): Place {
    return this.at((random() * this.#codes.length) | 0);
  }
}

/** A pose's places are listed line by line. A line is a row, or a column if the pose is taller than it is wide. */
function codeOf(pose: number, line: number, step: number): number {
  return (pose << 10) | (line << 5) | step;
}

function isTall({ height, width }: Pose): boolean {
  return height > width;
}

export function placesOf(ship: ShipClass, rules: Rules): Place[] {
  const places = new Places(ship, rules);
  return Array.from({ length: places.length }, (_, index) => places.at(index));
}

/** The land as a bit mask for each row. Like a pose's masks, these have a border of one cell. */
export function landMasks({ rows, land }: Rules): Int32Array {
  const masks = new Int32Array(rows + 2);
  for (const { row, col } of land.map(cellAt)) masks[row + 1] |= 2 << col;
  return masks;
}

/** A bit for each column of this row at which the pose can start, staying on the board and off the blocked cells. */
export function freeColumns(pose: Pose, row: number, blocked: Int32Array, { rows, cols }: Size): number {
  const { cells, height, width } = pose;
  let free = row >= 0 && row + height <= rows && width <= cols ? (2 << (cols - width)) - 1 : 0;
  for (let part = 0; free !== 0 && part < cells.length; part++)
    free &= ~(blocked[row + cells[part].row + 1] >> (cells[part].col + 1));
  return free;
}

/** Gives a test of whether a place is wholly on the board and off the land. */
export function waterTest(rules: Rules): (place: Place) => boolean {
  const land = landMasks(rules);
  return ({ row, col, pose }) =>
    col >= 0 && col < rules.cols && (freeColumns(pose, row, land, rules) & (1 << col)) !== 0;
}

/** The place that covers just these cells, given in any order, if the rules let this ship lie there. */
export function placeOf(names: readonly string[], ship: ShipClass, rules: Rules): Place | null {
  if (names.length !== ship.size || ship.size > MAX_SIDE) return null;
  const cells = inReadingOrder(names.map(cellAt));
  const [row, col] = [cells[0].row, Math.min(...cells.map((cell) => cell.col))];
  const pose = posesOf(ship, rules).find((each) =>
    each.cells.every((cell, index) => row + cell.row === cells[index].row && col + cell.col === cells[index].col),
  );
  return pose && waterTest(rules)({ row, col, pose }) ? { row, col, pose } : null;
}

/** In reading order. */
export function cellsOf({ row, col, pose }: Place): Cell[] {
  return pose.cells.map((cell) => ({ row: row + cell.row, col: col + cell.col }));
}

export function cellNamesOf(place: Place): string[] {
  return cellsOf(place).map(formatCell);
}

export function headOf({ row, col, pose: { head } }: Place): Cell | null {
  return head && { row: row + head.row, col: col + head.col };
}

/** Whether two ships would overlap, or lie closer than the rules allow. */
export function clash(a: Place, b: Place, rules: Pick<Rules, "touching" | "touchCorners">): boolean {
  const own = b.pose.masks[0];
  return a.pose.masks[spacingOf(rules)].some(
    (mask, down) => ((mask << a.col) & ((own[a.row + down - b.row] ?? 0) << b.col)) !== 0,
  );
}

/** The places of each of these ships. Ships of one form share a list. */
export function placesOfEach(ships: readonly ShipClass[], rules: Rules): Places[] {
  const lists = new Map<string, Places>();
  return ships.map((ship) => {
    const places = lists.get(formOf(ship)) ?? new Places(ship, rules);
    lists.set(formOf(ship), places);
    return places;
  });
}
