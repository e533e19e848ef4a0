import { type Cell, formatCell } from "../board/cell.ts";
import { plural, quote } from "../format/text.ts";
import { accept, type Result, refuse } from "../result.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import type { Berth } from "./berth.ts";
import { lineThrough } from "./parse-place.ts";

const WATER = /[.~0\s-]/;
const ADVICE = `Water is ".", "~", "-", "0" or a space. Give ships that touch different marks.`;
const MAX_SHIPS_LISTED = 40;

/** Reads a fleet that is drawn with one string a row. Ships of one size take the rules' names in reading order. */
export function parsePicture(lines: readonly string[], rules: Rules): Result<Map<ShipClass, Berth>> {
  const { rows, cols } = rules;
  const shape = `A picture of this board is ${rows} strings of ${cols} marks`;
  if (lines.length !== rows) return refuse("invalid_fleet", `${shape}, and this has ${plural(lines.length, "row")}.`);
  // A variation selector only says how the mark before it is drawn.
  const marks = lines.map((line) => [...line.replaceAll("\ufe0f", "")]);
  const odd = marks.findIndex(({ length }) => length !== cols);
  if (odd >= 0) {
    return refuse("invalid_fleet", `${shape}, and row ${odd + 1}, ${quote(lines[odd])}, has ${marks[odd].length}.`);
  }

  const drawn: Berth[] = [];
  for (const cells of shapesIn(marks)) {
    const berth = lineThrough(cells);
    if (!berth) return refuse("invalid_fleet", `The ship drawn at ${formatCell(cells[0])} is not straight. ${ADVICE}`);
    drawn.push(berth);
  }

  const fleet = new Map<ShipClass, Berth>();
  for (const berth of drawn) {
    const ship = rules.ships.find((each) => each.size === berth.size && !fleet.has(each));
    if (ship) fleet.set(ship, berth);
  }
  if (fleet.size === drawn.length && (rules.partialFleet || fleet.size === rules.ships.length)) return accept(fleet);
  const read = drawn.slice(0, MAX_SHIPS_LISTED).map((berth) => `${berth.size} at ${formatCell(berth)}`);
  const found = drawn.length === 0 ? "no ships" : `${plural(drawn.length, "ship")}, of size ${read.join(", ")}`;
  const wanted = rules.ships.map(({ size }) => size).join(", ");
  return refuse("invalid_fleet", `The picture shows ${found}. The rules' sizes are ${wanted}. ${ADVICE}`);
}

/** Each group of equal marks that are joined edge to edge, in reading order. */
function shapesIn(picture: readonly (readonly string[])[]): Cell[][] {
  const left = picture.map((line) => [...line]);
  const take = (row: number, col: number, mark: string): Cell[] => {
    if (left[row]?.[col] !== mark) return [];
    left[row][col] = ".";
    const beside = [
      take(row, col + 1, mark),
      take(row + 1, col, mark),
      take(row, col - 1, mark),
      take(row - 1, col, mark),
    ];
    return [{ row, col }, ...beside.flat()];
  };
  return left.flatMap((line, row) => line.flatMap((mark, col) => (WATER.test(mark) ? [] : [take(row, col, mark)])));
}
