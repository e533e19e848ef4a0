import { type Cell, cellAt, formatCell, type Size, surroundings } from "./cell.ts";

export const UNTRIED = "~";
export const HIT = "X";
export const MISS = "-";
/** Known to hold no ship without a shot: land, or water beside a sunken ship where ships may not touch. */
export const CLEARED = ".";
/** Fired at in a salvo whose totals do not tell which of its shots hit. */
export const UNKNOWN = "?";

/** A string for each row and a mark for each cell. It is the same for every viewer. */
export type Grid = readonly string[];

/** A board before any shot. */
export function emptyGrid({ rows, cols, land = [] }: Size & { readonly land?: readonly string[] }): Grid {
  const water: Grid = Array<string>(rows).fill(UNTRIED.repeat(cols));
  return land.reduce((grid, name) => withMark(grid, cellAt(name), CLEARED), water);
}

export function markAt(grid: Grid, { row, col }: Cell): string | undefined {
  return grid[row]?.[col];
}

/** Only an untried cell takes a mark. */
export function withMark(grid: Grid, { row, col }: Cell, mark: string): Grid {
  const line = grid[row];
  return line?.[col] === UNTRIED ? grid.with(row, line.slice(0, col) + mark + line.slice(col + 1)) : grid;
}

/** Clears the water around a sunken ship. Its own cells stay as they are, since a hit on a head leaves some untried. */
export function clearedAround(
  grid: Grid,
  cells: readonly string[],
  rules: Size & { readonly touchCorners?: boolean },
): Grid {
  return cells
    .flatMap((name) => surroundings(cellAt(name), rules, !rules.touchCorners))
    .filter((cell) => !cells.includes(formatCell(cell)))
    .reduce((cleared, cell) => withMark(cleared, cell, CLEARED), grid);
}

/** @example untriedCells(["X~", "-~"]); // ["B1", "B2"] */
export function untriedCells(grid: Grid): string[] {
  return grid.flatMap((line, row) =>
    [...line].flatMap((mark, col) => (mark === UNTRIED ? [formatCell({ row, col })] : [])),
  );
}

export function countUntried(grid: Grid): number {
  return grid.reduce((count, line) => count + line.split(UNTRIED).length - 1, 0);
}
