import { type Cell, cellAt, formatCell, type Size, surroundings } from "./cell.ts";

export const UNTRIED = "~";
export const HIT = "X";
export const MISS = "-";
export const CLEARED = ".";

/** A string for each row and a mark for each cell. It is the same for every viewer. */
export type Grid = readonly string[];

export function emptyGrid({ rows, cols }: Size): Grid {
  return Array<string>(rows).fill(UNTRIED.repeat(cols));
}

export function markAt(grid: Grid, { row, col }: Cell): string | undefined {
  return grid[row]?.[col];
}

/** Only an untried cell takes a mark. */
export function withMark(grid: Grid, { row, col }: Cell, mark: string): Grid {
  const line = grid[row];
  return line?.[col] === UNTRIED ? grid.with(row, line.slice(0, col) + mark + line.slice(col + 1)) : grid;
}

export function clearedAround(grid: Grid, cells: readonly string[], size: Size): Grid {
  return cells
    .flatMap((name) => surroundings(cellAt(name), size))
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
