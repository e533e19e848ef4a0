// Turns a picture of a fleet, as people type or save it, into one mark for each cell.

import type { Size } from "../board/cell.ts";
import { plural, quote } from "../format/text.ts";
import { accept, type Result, refuse } from "../result.ts";

type Mark = string | number | null;

/** Text with a line for each row, or a list of rows that are each text or a list of marks. */
export type Picture = string | readonly (string | readonly Mark[])[];

const LINE_BREAK = /\r\n?|\n/;
/** A spreadsheet's, in the order in which they are looked for. Without one, spaces part the marks. */
const SEPARATORS = ["\t", ";", ","];

export function isPicture(input: unknown): input is Picture {
  if (typeof input === "string") return LINE_BREAK.test(input);
  const isMark = (mark: unknown): boolean => mark === null || typeof mark === "string" || typeof mark === "number";
  return (
    Array.isArray(input) && input.every((row) => typeof row === "string" || (Array.isArray(row) && row.every(isMark)))
  );
}

/** The marks, row by row. A cell that a spreadsheet left empty has the empty string. */
export function marksOf(picture: Picture, { rows, cols }: Size): Result<string[][]> {
  const lines = typeof picture === "string" ? linesOf(picture, rows) : picture;
  const expected = `A picture of this board is ${rows} rows of ${cols} marks`;
  if (lines.length !== rows)
    return refuse("invalid_fleet", `${expected}, and this has ${plural(lines.length, "row")}.`);

  // A variation selector only says how the mark before it is drawn.
  const texts = lines.map((line) => (typeof line === "string" ? line : "").replaceAll("\ufe0f", ""));
  const separator = SEPARATORS.find((each) => texts.every((text) => text.trim() === "" || text.includes(each)));
  const readings = [
    (text: string): string[] => [...text],
    (text: string): string[] => [...text.trim()],
    (text: string): string[] =>
      (separator ? text.split(separator) : text.trim().split(/\s+/)).map((mark) => mark.trim()),
  ].map((split) =>
    lines.map((line, row) =>
      typeof line === "string" ? split(texts[row]) : line.map((mark) => `${mark ?? ""}`.trim()),
    ),
  );
  // All rows are read in one way: the first in which they all fit, or else the one in which most do.
  const fitting = readings.map((marks) => marks.filter(({ length }) => length === cols).length);
  const marks = readings[fitting.indexOf(Math.max(...fitting))];
  const odd = marks.findIndex(({ length }) => length !== cols);
  if (odd < 0) return accept(marks);
  return refuse("invalid_fleet", `${expected}, and row ${odd + 1}, ${quote(lines[odd])}, has ${marks[odd].length}.`);
}

/** Leaves out the blank lines around a picture. A line of spaces may be a row of water, so it stays if that fits. */
function linesOf(text: string, rows: number): string[] {
  const lines = text.replace(/^\ufeff/, "").split(LINE_BREAK);
  const within = (isRow: (line: string) => boolean): string[] =>
    lines.slice(Math.max(0, lines.findIndex(isRow)), lines.findLastIndex(isRow) + 1);
  const withSpaces = within((line) => line !== "");
  return withSpaces.length === rows ? withSpaces : within((line) => line.trim() !== "");
}
