// Ships of any shape, as seen from above. A game with only straight ones needs no more than straight-ship.ts.
import { type Cell, formatCell } from "../../domain/board/cell.ts";
import { hullLinks } from "../../domain/format/picture.ts";
import type { ShipClass } from "../../domain/rules/rules.ts";
import { h, type Markup } from "./dom.ts";
import { centre, picture, straightShipOn, UNITS } from "./straight-ship.ts";

export { picture, UNITS };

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
  const [first, second = first] = cells;
  const isStraight = cells.every(
    ({ row, col }, step) =>
      row === first.row + step * (second.row - first.row) && col === first.col + step * (second.col - first.col),
  );
  return h(
    "g",
    { class: classes, "paint-order": "stroke" },
    isStraight ? straightShipOn(cells) : shapedShip(cells),
    head && h("path.head", { d: disc(head, 5) }),
  );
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

function disc(cell: Cell, radius: number): string {
  return `M${centre(cell)}m${-radius} 0a1 1 0 0 0 ${2 * radius} 0a1 1 0 0 0 ${-2 * radius} 0`;
}
