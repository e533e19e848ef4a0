import { type Cell, cellAt, formatCell, formatRange, parseCell, type Size } from "../../domain/board/cell.ts";
import { splitCells } from "../../domain/board/cell-list.ts";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { PresetName } from "../../domain/rules/presets.ts";

/** How cells are typed and shown in one game. */
export interface Notation extends Size {
  /** Axes count from 0, and a cell may be typed as "row column". */
  readonly numeric: boolean;
}

const TWO_NUMBERS = /^[([]?\s*(-?\d+)(?:\s*[,;]\s*|\s+)(-?\d+)\s*[)\]]?$/;

export function notationOf(preset: PresetName, { rows, cols }: Size): Notation {
  return { rows, cols, numeric: preset === "practice" || preset === "duel" };
}

export function showCell(at: string, { numeric }: Notation): string {
  const { row, col } = cellAt(at);
  return numeric ? `${row} ${col}` : at;
}

export function describeNotation(notation: Notation): string {
  return notation.numeric ? `row then column, 0 0 to ${notation.rows - 1} ${notation.cols - 1}` : formatRange(notation);
}

/** Drops what a line picks up in a spreadsheet or a word processor: quotes, wide forms and invisible characters. */
export function tidy(line: string): string {
  return line
    .normalize("NFKC")
    .replace(/[\p{Cf}"'‘’“”]/gu, "")
    .replace(/^[\s,;]+|[\s,;.!]+$/g, "");
}

export function parseTyped(text: string, notation: Notation): Result<Cell> {
  if (text === "") return refuse("invalid_cell", `Nothing was entered. Type a cell: ${describeNotation(notation)}.`);
  if (!notation.numeric) return parseCell(text, notation);
  const numbers = TWO_NUMBERS.exec(text)?.slice(1).map(Number);
  const cell = parseCell(numbers ?? text, notation);
  return cell.ok || numbers
    ? cell
    : refuse("invalid_cell", `That is not a cell on this board. Type the ${describeNotation(notation)}.`);
}

/** One cell, or several for a salvo, as canonical names. */
export function parseMove(text: string, due: number, notation: Notation): Result<string[]> {
  const parts = due > 1 && text ? splitSalvo(text, notation) : [text];
  const cells: string[] = [];
  for (const part of parts) {
    const cell = parseTyped(part, notation);
    if (!cell.ok) return cell;
    cells.push(formatCell(cell.value));
  }
  return accept(cells);
}

function splitSalvo(text: string, { numeric }: Notation): string[] {
  return numeric ? (text.match(/\d+[\s,]+\d+\b|[^\s,;]+/g) ?? [text]) : splitCells(text);
}
