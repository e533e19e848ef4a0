// Where one ship lies, as people write it. The API and the terminal both read places here.

import { type Cell, type CellInput, formatCell, formatRange, parseCell } from "../board/cell.ts";
import { plural, quote } from "../format/text.ts";
import { isRecord } from "../input/guards.ts";
import { matchName } from "../input/names.ts";
import { accept, type Refusal, type Result, refuse } from "../result.ts";
import type { Rules } from "../rules/rules.ts";
import { type Berth, fitsBoard } from "./berth.ts";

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

/** Longer text cannot be a place, and is not searched for one. */
const MAX_TEXT = 400;
const ENDS_IN_DIRECTION = new RegExp(`(?<![a-z])(?:${DIRECTIONS.join("|")})$`, "i");
/** A dash before a number, with nothing to its left, is a minus sign. */
const SEPARATOR = /(?:[\s,;:]|\.\.+|\bto\b|(?<=\w)\p{Pd}|\p{Pd}(?!\d))+/iu;

/** @example parsePlace("C4-C6", 3, rules); // { ok: true, value: { row: 3, col: 2, size: 3, vertical: true } } */
export function parsePlace(
  input: unknown,
  size: number,
  rules: Rules,
  readCell: CellReader = (cell) => parseCell(cell, rules),
): Result<Berth> {
  const place = readPlace(input, size, readCell);
  if (!place.ok) return place;
  const berth = place.value;
  if (berth.vertical && rules.orientation === "horizontal") return invalid("these rules allow only horizontal ships.");
  if (fitsBoard(berth, rules)) return place;
  return invalid(`${size} cells from ${formatCell(berth)} run off the board, which spans ${formatRange(rules)}.`);
}

function readPlace(input: unknown, size: number, readCell: CellReader): Result<Berth> {
  if (typeof input === "string") return readText(input, size, readCell);
  if (Array.isArray(input) && typeof input[0] !== "number") return spanning(input.map(readCell), size);
  if (!isRecord(input)) return startingAt(readCell(input), "h", size);

  const { direction = "h", ...position } = input;
  if (!("at" in position)) return startingAt(readCell(position), direction, size);
  const stray = Object.keys(position).find((field) => field !== "at");
  if (stray === undefined) return startingAt(readCell(position.at), direction, size);
  return invalid(`${quote(stray)} is not a field of a placement. Use "at" and "direction".`);
}

function readText(input: string, size: number, readCell: CellReader): Result<Berth> {
  // Whatever reads as one cell is one cell: "4 H" is H4.
  const whole = readCell(input);
  if (whole.ok || input.length > MAX_TEXT) return startingAt(whole, "h", size);

  const text = input.normalize("NFKC").trim();
  const direction = ENDS_IN_DIRECTION.exec(text);
  const start = direction && readCell(text.slice(0, direction.index).replace(/[\s,;:\p{Pd}]+$/u, ""));
  if (direction && start?.ok) return startingAt(start, direction[0], size);

  const cells: Result<Cell>[] = [];
  for (const words = text.split(SEPARATOR); words.length > 0; ) {
    // A word that is only a letter or only a number is half of a cell.
    cells.push(readCell(words.splice(0, /^(-?\d+|[a-z])$/i.test(words[0]) ? 2 : 1).join(" ")));
  }
  if (cells.length > 1 && cells.some(({ ok }) => ok)) {
    const hint = `Give a cell and then "across" or "down", or the ship's two ends.`;
    const unreadable = !cells[1].ok && cells.length === 2 && !/\d$/.test(text);
    return unreadable ? invalid(`${quote(input)} is not a place. ${hint}`) : spanning(cells, size);
  }
  return start && !start.ok && cells.length > 1 ? start : whole;
}

function startingAt(cell: Result<Cell>, direction: unknown, size: number): Result<Berth> {
  if (!cell.ok) return cell;
  const word = matchName(direction, DIRECTIONS);
  if (!word) return invalid(`${quote(direction)} is not a direction. Use "horizontal" or "vertical".`);
  return accept({ ...cell.value, size, vertical: size > 1 && DOWN.some((down) => down === word) });
}

/** From a ship's two ends, or from all of its cells in any order. */
function spanning(parsed: readonly Result<Cell>[], size: number): Result<Berth> {
  const cells: Cell[] = [];
  for (const cell of parsed) {
    if (!cell.ok) return cell;
    cells.push(cell.value);
  }
  if (cells.length !== 2 && cells.length !== size) {
    return invalid(`give its two ends or its ${plural(size, "cell")}, not ${plural(cells.length, "cell")}.`);
  }
  const names = cells.map(formatCell);
  const line = lineThrough(cells);
  if (!line) return invalid(`${names.join(", ")} are not in one row or column.`);
  if (cells.length > 2 && (new Set(names).size < size || line.size !== size)) {
    return invalid(`${names.join(", ")} leave a gap or name a cell twice.`);
  }
  if (line.size === size) return accept(line);
  return invalid(`${names.join(" to ")} is ${plural(line.size, "cell")} long, and the ship has ${size}.`);
}

/** The shortest berth that covers the cells, or `null` if they bend. */
export function lineThrough(cells: readonly Cell[]): Berth | null {
  const [rows, cols] = [cells.map(({ row }) => row), cells.map(({ col }) => col)];
  const [row, col] = [Math.min(...rows), Math.min(...cols)];
  const [down, across] = [Math.max(...rows) - row, Math.max(...cols) - col];
  return down > 0 && across > 0 ? null : { row, col, size: down + across + 1, vertical: down > 0 };
}

function invalid(detail: string): Refusal {
  return refuse("invalid_fleet", detail);
}
