import { quote } from "../format/text.ts";
import { isRecord } from "../input/guards.ts";
import { accept, type Refusal, type Result, refuse } from "../result.ts";

/** Zero-based, from the top left. */
export interface Cell {
  readonly row: number;
  readonly col: number;
}

export interface Size {
  readonly rows: number;
  readonly cols: number;
}

/** `"B7"` in any common spelling, `[row, col]` or `{row, col}`. */
export type CellInput = string | readonly [row: number, col: number] | Cell;

const LETTER_A = 65;
const CANONICAL = /^[A-Z]\d\d?$/;
const LETTER_FIRST = /^([A-Z])\s*(?:[\p{Pd},]\s*)?(\d+)$/u;
const NUMBER_FIRST = /^(\d+)\s*(?:[\p{Pd},]\s*)?([A-Z])$/u;

export function columnLetter(col: number): string {
  return String.fromCharCode(LETTER_A + col);
}

/** @example formatCell({ row: 6, col: 1 }); // "B7" */
export function formatCell({ row, col }: Cell): string {
  return columnLetter(col) + (row + 1);
}

/** The inverse of `formatCell`, for names that are known to be canonical. */
export function cellAt(name: string): Cell {
  return { row: Number(name.slice(1)) - 1, col: name.charCodeAt(0) - LETTER_A };
}

export function isOnBoard({ row, col }: Cell, { rows, cols }: Size): boolean {
  return row >= 0 && row < rows && col >= 0 && col < cols;
}

export function formatRange({ rows, cols }: Size): string {
  return `A1 to ${formatCell({ row: rows - 1, col: cols - 1 })}`;
}

/** Row by row, and from left to right within a row. */
export function inReadingOrder(cells: readonly Cell[]): Cell[] {
  return cells.toSorted((a, b) => a.row - b.row || a.col - b.col);
}

/** The cell and those that touch it. Unless `corners` is true, that is only those that share an edge with it. */
export function surroundings({ row, col }: Cell, size: Size, corners = true): Cell[] {
  const steps = [-1, 0, 1];
  return steps
    .flatMap((down) => steps.map((across) => ({ row: row + down, col: col + across })))
    .filter((cell) => isOnBoard(cell, size) && (corners || cell.row === row || cell.col === col));
}

/** Reads a cell as a person or a program writes it. */
export function parseCell(input: unknown, size: Size): Result<Cell> {
  if (typeof input === "string") return parseName(input, size);
  if (Array.isArray(input) && input.length === 2) return parseIndexes(input, input[0], input[1], size);
  if (isRecord(input) && Object.keys(input).sort().join() === "col,row") {
    return parseIndexes(input, input.row, input.col, size);
  }
  return invalid(input, `is not a cell. Use a name from ${formatRange(size)}, [row, col] or {"row": 0, "col": 0}.`);
}

function parseName(input: string, size: Size): Result<Cell> {
  const canonical = CANONICAL.test(input) && cellAt(input);
  if (canonical && isOnBoard(canonical, size)) return accept(canonical);
  // Only ASCII changes case: "ı".toUpperCase() would pass for the column I.
  const text = input
    .normalize("NFKC")
    .trim()
    .replace(/[a-z]/, (letter) => letter.toUpperCase());
  const [letter, number] = LETTER_FIRST.exec(text)?.slice(1) ?? NUMBER_FIRST.exec(text)?.slice(1).reverse() ?? [];
  if (!letter || !number) return invalid(input, `${faultInCellName(text)}. Use a cell from ${formatRange(size)}.`);
  const cell = cellAt(letter + number);
  return isOnBoard(cell, size)
    ? accept(cell)
    : invalid(input, `is off the board, which runs from ${formatRange(size)}.`);
}

function faultInCellName(text: string): string {
  if (text === "") return "is empty";
  if (/^[\d\s,-]+$/.test(text)) return "has no column letter, so its row and column are ambiguous";
  if (/(?![A-Za-z])\p{L}/u.test(text)) return "has a letter that is not one of the Latin A to Z";
  return "is not a column letter and a row number";
}

function parseIndexes(input: unknown, row: unknown, col: unknown, size: Size): Result<Cell> {
  if (!isInteger(row) || !isInteger(col)) return invalid(input, "needs whole numbers for its row and column.");
  if (isOnBoard({ row, col }, size)) return accept({ row, col });
  return invalid(
    input,
    `is off the board: rows run from 0 to ${size.rows - 1} and columns from 0 to ${size.cols - 1}.`,
  );
}

function isInteger(input: unknown): input is number {
  return Number.isInteger(input);
}

function invalid(input: unknown, fault: string): Refusal {
  return refuse("invalid_cell", `${quote(input)} ${fault}`);
}
