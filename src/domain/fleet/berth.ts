import { type Cell, cellAt, formatCell } from "../board/cell.ts";
import type { Random } from "../random.ts";
import type { Rules } from "../rules/rules.ts";

/** Where a ship lies: its top-left cell, its length and its direction. */
export interface Berth extends Cell {
  readonly size: number;
  readonly vertical: boolean;
}

function cellsOf({ row, col, size, vertical }: Berth): Cell[] {
  return Array.from({ length: size }, (_, step) => (vertical ? { row: row + step, col } : { row, col: col + step }));
}

export function cellNamesOf(berth: Berth): string[] {
  return cellsOf(berth).map(formatCell);
}

/** The inverse of `cellNamesOf`. */
export function berthOf(cells: readonly string[]): Berth {
  return { ...cellAt(cells[0]), size: cells.length, vertical: cells[1]?.[0] === cells[0][0] };
}

/** A one-cell ship counts as horizontal, so that each of its places is counted once. */
export function canStand(size: number, rules: Rules): boolean {
  return size > 1 && rules.orientation === "any";
}

function countHorizontal(size: number, { rows, cols }: Rules): number {
  return rows * Math.max(0, cols - size + 1);
}

/** How many places a ship has on the empty board. */
export function countBerths(size: number, rules: Rules): number {
  const vertical = canStand(size, rules) ? rules.cols * Math.max(0, rules.rows - size + 1) : 0;
  return countHorizontal(size, rules) + vertical;
}

/** Numbers a ship's places from 0 to `countBerths`: the horizontal ones row by row, then the vertical by column. */
export function nthBerth(index: number, size: number, rules: Rules): Berth {
  const horizontal = countHorizontal(size, rules);
  const vertical = index >= horizontal;
  const rest = vertical ? index - horizontal : index;
  const span = (vertical ? rules.rows : rules.cols) - size + 1;
  const line = (rest / span) | 0;
  const offset = rest - line * span;
  return { row: vertical ? offset : line, col: vertical ? line : offset, size, vertical };
}

export function randomBerth(size: number, rules: Rules, random: Random): Berth {
  return nthBerth((random() * countBerths(size, rules)) | 0, size, rules);
}

export function fitsBoard({ row, col, size, vertical }: Berth, { rows, cols }: Rules): boolean {
  return row >= 0 && col >= 0 && row + (vertical ? size : 1) <= rows && col + (vertical ? 1 : size) <= cols;
}

/** 0 if two berths overlap, 1 if they touch (corners included), and more if there is water between them. */
export function distanceBetween(a: Berth, b: Berth): number {
  const gap = (from: Berth, to: Berth): number =>
    Math.max(
      to.row - from.row - (from.vertical ? from.size - 1 : 0),
      to.col - from.col - (from.vertical ? 0 : from.size - 1),
    );
  return Math.max(0, gap(a, b), gap(b, a));
}

export function clash(a: Berth, b: Berth, { touching }: Rules): boolean {
  return distanceBetween(a, b) < (touching ? 1 : 2);
}
