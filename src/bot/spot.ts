import type { Cell, Size } from "../domain/board/cell.ts";
import { type Berth, canStand } from "../domain/fleet/berth.ts";
import type { Rules } from "../domain/rules/rules.ts";

/** A berth on a board whose cells are numbered row by row. Its cells are `start`, `start + stride`, … up to `end`. */
export interface Spot extends Berth {
  readonly start: number;
  readonly stride: number;
  readonly end: number;
  readonly shore: Shore;
}

const INLAND = 0;
export const END_ON_EDGE = 1;
export const ALONG_EDGE = 2;

export type Shore = typeof INLAND | typeof END_ON_EDGE | typeof ALONG_EDGE;

/** The row and column of a numbered cell. */
export function placeOf(cell: number, { cols }: Size): Cell {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

export function shoreOf({ row, col, size, vertical }: Berth, { rows, cols }: Size): Shore {
  const atTopOrBottom = row === 0 || row + (vertical ? size : 1) === rows;
  const atSide = col === 0 || col + (vertical ? 1 : size) === cols;
  if (vertical ? atSide : atTopOrBottom) return ALONG_EDGE;
  return atSide || atTopOrBottom ? (size === 1 ? ALONG_EDGE : END_ON_EDGE) : INLAND;
}

function spotAt(row: number, col: number, size: number, vertical: boolean, board: Size): Spot {
  const start = row * board.cols + col;
  const stride = vertical ? board.cols : 1;
  const shore = shoreOf({ row, col, size, vertical }, board);
  return { row, col, size, vertical, start, stride, end: start + (size - 1) * stride, shore };
}

/** Every spot of one size whose cells all pass `isClear`. */
export function spotsWhere(size: number, rules: Rules, isClear: (cell: number) => boolean): Spot[] {
  const { rows, cols } = rules;
  const spots: Spot[] = [];
  for (let row = 0; row < rows; row++) {
    for (let col = 0, run = 0; col < cols; col++) {
      run = isClear(row * cols + col) ? run + 1 : 0;
      if (run >= size) spots.push(spotAt(row, col - size + 1, size, false, rules));
    }
  }
  for (let col = 0; col < cols && canStand(size, rules); col++) {
    for (let row = 0, run = 0; row < rows; row++) {
      run = isClear(row * cols + col) ? run + 1 : 0;
      if (run >= size) spots.push(spotAt(row - size + 1, col, size, true, rules));
    }
  }
  return spots;
}

/** The same, for the spots that cover one cell. */
export function spotsThrough(cell: number, size: number, rules: Rules, isClear: (cell: number) => boolean): Spot[] {
  const { row, col } = placeOf(cell, rules);
  const spots: Spot[] = [];
  for (const vertical of canStand(size, rules) ? [false, true] : [false]) {
    const [place, length, stride] = vertical ? [row, rules.rows, rules.cols] : [col, rules.cols, 1];
    let before = 0;
    let after = 0;
    while (before < size - 1 && before < place && isClear(cell - (before + 1) * stride)) before++;
    while (after < size - 1 && place + after + 1 < length && isClear(cell + (after + 1) * stride)) after++;
    for (let back = before; back >= size - 1 - after; back--) {
      spots.push(spotAt(vertical ? row - back : row, vertical ? col : col - back, size, vertical, rules));
    }
  }
  return spots;
}

/** Visits a spot's cells and those that touch it. */
export function forEachAround({ row, col, size, vertical }: Berth, board: Size, visit: (cell: number) => void): void {
  const lastRow = Math.min(board.rows - 1, row + (vertical ? size : 1));
  const lastCol = Math.min(board.cols - 1, col + (vertical ? 1 : size));
  for (let r = Math.max(0, row - 1); r <= lastRow; r++) {
    for (let c = Math.max(0, col - 1); c <= lastCol; c++) visit(r * board.cols + c);
  }
}

export function addAlong(totals: number[], { start, end, stride }: Spot, amount: number): void {
  for (let cell = start; cell <= end; cell += stride) totals[cell] += amount;
}

export function zeros(length: number): number[] {
  // Filling with a fraction first keeps one kind of array for the engine to optimise.
  return new Array<number>(length).fill(0.5).fill(0);
}
