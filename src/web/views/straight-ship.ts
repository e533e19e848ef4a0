// Straight ships as seen from above, as SVG on a grid of 20 units a cell.
import type { Cell } from "../../domain/board/cell.ts";
import { type Child, h, type Markup } from "./dom.ts";

export const UNITS = 20;

export function picture(rows: number, cols: number, ...children: (Child | readonly Child[])[]): Markup {
  const props = {
    viewBox: `0 0 ${cols * UNITS} ${rows * UNITS}`,
    "aria-hidden": true,
    style: `--size:${cols};--tall:${rows}`,
  };
  return h("svg", props, ...children);
}

/** One ship by itself. */
export function straightShipArt(size: number): Markup {
  return picture(1, size, h("g", { "paint-order": "stroke" }, straightShip(size, 1)));
}

/** A ship over these cells, which are in reading order. */
export function straightShipOn(cells: readonly Cell[]): Markup {
  const [first, second = { row: first.row, col: first.col + 1 }] = cells;
  const [down, across] = [second.row - first.row, second.col - first.col];
  const transform = `translate(${centre(first)})rotate(${(Math.atan2(down, across) * 180) / Math.PI})translate(-10 -10)`;
  return h("g", { transform, "paint-order": "stroke" }, straightShip(cells.length, Math.hypot(down, across)));
}

/** Its bow is to the right. `pitch` is the distance between its cells, which is more than 1 along a diagonal. */
function straightShip(size: number, pitch: number): Markup[] {
  const step = UNITS * pitch;
  const bow = size > 1 ? 15 : 9;
  const hull = `M6 4H${(size - 1) * step + 19 - bow}q${bow * 0.6} 0 ${bow} 6q${-bow * 0.4} 6 ${-bow} 6H6q-4 0-4-6t4-6z`;
  const turret = (x: number, way: number): string =>
    `M${x - 2.8} 10a2.8 2.8 0 1 0 5.6 0a2.8 2.8 0 1 0-5.6 0M${x} 9.3h${way * 7}v1.4h${way * -7}z`;
  const bridge = (x: number, half: number): string => `M${x - half} 7h${2 * half - 2}l2 2v2l-2 2H${x - half}z`;
  const middle = (size - 1) >> 1;
  const fittings = Array.from({ length: size }, (_, cell) => {
    if (cell === middle) return bridge(cell * step + (size > 2 ? 10 : size > 1 ? 13 : 9), size > 1 ? 7 : 3.5);
    return cell < middle ? turret(cell * step + 13, -1) : turret(cell * step + 6, 1);
  });
  return [h("path.hull", { d: hull }), ...fittings.map((d) => h("path.deck", { d }))];
}

export function centre({ row, col }: Cell): string {
  return `${(col + 0.5) * UNITS} ${(row + 0.5) * UNITS}`;
}
