// What the SVG and the PNG of a board have in common.
import { type Cell, cellAt } from "../board/cell.ts";
import type { BoardView } from "../game/view.ts";

export type Drawable = Pick<BoardView, "grid" | "ships">;

export const PICTURE_COLORS = {
  paper: "#ffffff",
  ink: "#12263a",
  water: "#d5eafa",
  land: "#b7d39a",
  hull: "#a9b6c2",
  wreck: "#e3b5b0",
  outline: "#46586a",
  hit: "#c62828",
  miss: "#35617f",
  unknown: "#8a5200",
};

/**
 * The pairs of a ship's cells between which its hull is drawn, as a thick line. Each cell is paired with itself too.
 * Cells that meet at a corner are joined unless the ship bends around that corner.
 */
export function hullLinks(names: readonly string[]): [Cell, Cell][] {
  const cells = names.map(cellAt);
  const has = (row: number, col: number): boolean => cells.some((cell) => cell.row === row && cell.col === col);
  const isLinked = (from: Cell, to: Cell): boolean => {
    if (Math.abs(from.row - to.row) > 1 || Math.abs(from.col - to.col) > 1) return false;
    return from.row === to.row || from.col === to.col || has(from.row, to.col) === has(to.row, from.col);
  };
  return cells.flatMap((from, index) =>
    cells.slice(index).flatMap((to): [Cell, Cell][] => (isLinked(from, to) ? [[from, to]] : [])),
  );
}
