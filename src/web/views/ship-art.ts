// Ships as seen from above, as SVG on a grid of 20 units a cell.
import { type Cell, formatCell } from "../../domain/board/cell.ts";
import { hullLinks } from "../../domain/format/picture.ts";
import type { ShipClass } from "../../domain/rules/rules.ts";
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

/** A ship's cells and head as its rules draw it, from the top left. */
export function asDrawn({ size, shape = ["#".repeat(size)] }: Omit<ShipClass, "name">): { cells: Cell[]; head?: Cell } {
  const marked = (mark: RegExp): Cell[] =>
    shape.flatMap((line, row) => [...line].flatMap((each, col) => (mark.test(each) ? { row, col } : [])));
  return { cells: marked(/[#@]/), head: marked(/@/)[0] };
}

/** One ship by itself. A number is the size of a straight one. */
export function shipArt(ship: number | Omit<ShipClass, "name">): Markup {
  const { size, shape } = typeof ship === "number" ? { size: ship, shape: undefined } : ship;
  const { cells, head } = asDrawn({ size, shape });
  return picture(shape?.length ?? 1, shape?.[0].length ?? size, shipOn(cells, head));
}

/** A ship over these cells, which are in reading order. */
export function shipOn(cells: readonly Cell[], head?: Cell, classes?: string): Markup {
  const [first, second = { row: first.row, col: first.col + 1 }] = cells;
  const [down, across] = [second.row - first.row, second.col - first.col];
  const isStraight = cells.every(
    ({ row, col }, step) => row === first.row + step * down && col === first.col + step * across,
  );
  const transform = `translate(${centre(first)})rotate(${(Math.atan2(down, across) * 180) / Math.PI})translate(-10 -10)`;
  return h(
    "g",
    { class: classes, "paint-order": "stroke" },
    isStraight ? h("g", { transform }, straightShip(cells.length, Math.hypot(down, across))) : shapedShip(cells),
    head && h("path.head", { d: disc(head, 5) }),
  );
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

/** The hull is a rounded bar between each two cells that are joined. */
function shapedShip(cells: readonly Cell[]): Markup[] {
  const bars = hullLinks(cells.map(formatCell)).map(([from, to]) => {
    const [down, across] = [to.row - from.row, to.col - from.col];
    const length = Math.hypot(down, across);
    const [x, y] = [(-down * 6.5) / length, (across * 6.5) / length];
    const side = (way: number): string =>
      `l${way * across * UNITS} ${way * down * UNITS}a1 1 0 0 0 ${-2 * way * x} ${-2 * way * y}`;
    return length ? `M${centre(from)}m${x} ${y}${side(1)}${side(-1)}z` : "";
  });
  return [h("path.hull", { d: bars.join("") }), h("path.deck", { d: cells.map((cell) => disc(cell, 2.5)).join("") })];
}

function centre({ row, col }: Cell): string {
  return `${(col + 0.5) * UNITS} ${(row + 0.5) * UNITS}`;
}

function disc(cell: Cell, radius: number): string {
  return `M${centre(cell)}m${-radius} 0a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0`;
}
