// Where one ship lies, as people write it. The API and the terminal both read places here.

import {
  type Cell,
  type CellInput,
  formatCell,
  formatRange,
  inReadingOrder,
  isOnBoard,
  parseCell,
} from "../board/cell.ts";
import { plural, quote } from "../format/text.ts";
import { isRecord } from "../input/guards.ts";
import { matchName } from "../input/names.ts";
import { accept, type Refusal, type Result, refuse } from "../result.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { type Place, placeOf } from "./place.ts";

const ACROSS = ["horizontal", "h", "across", "right"] as const;
const DOWN = ["vertical", "v", "down"] as const;

export const DIRECTIONS = [...ACROSS, ...DOWN];

export type Direction = (typeof DIRECTIONS)[number];

/** A top-left cell with or without a direction, the two ends, or every cell. */
export type PlacementInput =
  | CellInput
  | readonly CellInput[]
  | { readonly at: CellInput; readonly direction?: Direction }
  | (Cell & { readonly direction?: Direction });

/** The terminal has a notation of its own. */
export type CellReader = (input: unknown) => Result<Cell>;

/** A first cell, and the step from each cell to the next. */
interface Line {
  readonly start: Cell;
  readonly down: number;
  readonly across: number;
}

/** A place as it was written, before it is set against any ship. */
type Written = Line | { readonly cells: readonly Cell[] };

/** Longer text cannot be a place, and is not searched for one. */
const MAX_TEXT = 400;
const ENDS_IN_DIRECTION = new RegExp(`(?<![a-z])(?:${DIRECTIONS.join("|")})$`, "i");
/** A dash before a number, with nothing to its left, is a minus sign. */
const SEPARATOR = /(?:[\s,;:]|\.\.+|\bto\b|(?<=\w)\p{Pd}|\p{Pd}(?!\d))+/iu;

/**
 * Reads where a ship is to lie, and checks that it may lie there on an empty board.
 * @example cellNamesOf(parsePlace("C4-C6", { name: "Destroyer", size: 3 }, rules).value); // ["C4", "C5", "C6"]
 */
export function parsePlace(
  input: unknown,
  ship: ShipClass,
  rules: Rules,
  readCell: CellReader = (cell) => parseCell(cell, rules),
): Result<Place> {
  const written = readPlace(input, readCell);
  if (!written.ok) return written;
  const cells = ship.shape ? shapeCells(written.value, ship) : lineCells(written.value, ship, rules);
  if (!cells.ok) return cells;
  const names = cells.value.map(formatCell);
  const place = placeOf(names, ship, rules);
  if (place) return accept(place);

  const ashore = names.find((name) => rules.land.includes(name));
  if (ashore) return invalid(`${ashore} is land.`);
  const turning = rules.orientation === "any" ? "turned or mirrored" : "which these rules do not let turn";
  return invalid(`${names.join(", ")} do not make its shape, ${ship.shape?.join(" / ")}, ${turning}.`);
}

function shapeCells(written: Written, { size }: ShipClass): Result<readonly Cell[]> {
  if ("cells" in written && written.cells.length === size) return accept(written.cells);
  return invalid(`it has a shape, so give all ${size} of its cells.`);
}

function lineCells(written: Written, { size }: ShipClass, rules: Rules): Result<readonly Cell[]> {
  const line = "cells" in written ? lineThrough(written.cells, size, rules) : accept(written);
  if (!line.ok) return line;
  const { start, down, across } = line.value;
  if (size > 1 && down > 0 && rules.orientation === "horizontal")
    return invalid("these rules allow only horizontal ships.");
  const cells = Array.from({ length: size }, (_, step) => ({
    row: start.row + step * down,
    col: start.col + step * across,
  }));
  if (cells.every((cell) => isOnBoard(cell, rules))) return accept(cells);
  return invalid(`${size} cells from ${formatCell(start)} run off the board, which spans ${formatRange(rules)}.`);
}

/** From a straight ship's two ends, or from all of its cells in any order. */
function lineThrough(given: readonly Cell[], size: number, { diagonals }: Rules): Result<Line> {
  if (given.length !== 2 && given.length !== size) {
    return invalid(`give its two ends or its ${plural(size, "cell")}, not ${plural(given.length, "cell")}.`);
  }
  const names = given.map(formatCell);
  const cells = inReadingOrder(given);
  const [start, end] = [cells[0], cells[cells.length - 1]];
  const [down, across] = [Math.sign(end.row - start.row), Math.sign(end.col - start.col)];
  const stepsTo = ({ row, col }: Cell): number => Math.max(row - start.row, Math.abs(col - start.col));
  const isInLine = (cell: Cell): boolean =>
    cell.row === start.row + stepsTo(cell) * down && cell.col === start.col + stepsTo(cell) * across;
  if (!cells.every(isInLine) || (down !== 0 && across !== 0 && !diagonals)) {
    return invalid(`${names.join(", ")} are not in one ${diagonals ? "row, column or diagonal" : "row or column"}.`);
  }
  const length = stepsTo(end) + 1;
  if (cells.length > 2 && (new Set(names).size < size || length !== size)) {
    return invalid(`${names.join(", ")} leave a gap or name a cell twice.`);
  }
  if (length === size) return accept({ start, down, across });
  return invalid(`${names.join(" to ")} is ${plural(length, "cell")} long, and the ship has ${size}.`);
}

function readPlace(input: unknown, readCell: CellReader): Result<Written> {
  if (typeof input === "string") return readText(input, readCell);
  if (Array.isArray(input) && typeof input[0] !== "number") return listing(input.map(readCell));
  if (!isRecord(input)) return startingAt(readCell(input), "h");

  const { direction = "h", ...position } = input;
  if (!("at" in position)) return startingAt(readCell(position), direction);
  const stray = Object.keys(position).find((field) => field !== "at");
  if (stray === undefined) return startingAt(readCell(position.at), direction);
  return invalid(`${quote(stray)} is not a field of a placement. Use "at" and "direction".`);
}

function readText(input: string, readCell: CellReader): Result<Written> {
  // Whatever reads as one cell is one cell: "4 H" is H4.
  const whole = readCell(input);
  if (whole.ok || input.length > MAX_TEXT) return startingAt(whole, "h");

  const text = input.normalize("NFKC").trim();
  const direction = ENDS_IN_DIRECTION.exec(text);
  const start = direction && readCell(text.slice(0, direction.index).replace(/[\s,;:\p{Pd}]+$/u, ""));
  if (direction && start?.ok) return startingAt(start, direction[0]);

  const cells: Result<Cell>[] = [];
  for (const words = text.split(SEPARATOR); words.length > 0; ) {
    // A word that is only a letter or only a number is half of a cell.
    cells.push(readCell(words.splice(0, /^(-?\d+|[a-z])$/i.test(words[0]) ? 2 : 1).join(" ")));
  }
  if (cells.length > 1 && cells.some(({ ok }) => ok)) {
    const hint = `Give a cell and then "across" or "down", or the ship's two ends.`;
    const unreadable = !cells[1].ok && cells.length === 2 && !/\d$/.test(text);
    return unreadable ? invalid(`${quote(input)} is not a place. ${hint}`) : listing(cells);
  }
  return start && !start.ok && cells.length > 1 ? start : whole;
}

function startingAt(cell: Result<Cell>, direction: unknown): Result<Written> {
  if (!cell.ok) return cell;
  const word = matchName(direction, DIRECTIONS);
  if (!word) return invalid(`${quote(direction)} is not a direction. Use "horizontal" or "vertical".`);
  const down = DOWN.some((each) => each === word) ? 1 : 0;
  return accept({ start: cell.value, down, across: 1 - down });
}

function listing(parsed: readonly Result<Cell>[]): Result<Written> {
  const cells: Cell[] = [];
  for (const cell of parsed) {
    if (!cell.ok) return cell;
    cells.push(cell.value);
  }
  return accept({ cells });
}

function invalid(detail: string): Refusal {
  return refuse("invalid_fleet", detail);
}
