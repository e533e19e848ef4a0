// Turns a picture of a fleet, as people type or save it, into one mark for each cell.

import { columnLetter, type Size } from "../board/cell.ts";
import { HIT } from "../board/grid.ts";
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
  const all = typeof picture === "string" ? linesOf(picture, rows) : picture;
  const above = all.slice(0, Math.max(0, all.length - rows));
  const lines = above.every((line) => isHeading(line, cols)) ? all.slice(above.length) : all;
  const expected = `A picture of this board is ${rows} rows of ${cols} marks`;
  if (lines.length !== rows) {
    const advice = lines.length > rows ? ` Begin a title or a comment above it with "//".` : "";
    return refuse("invalid_fleet", `${expected}, and this has ${plural(lines.length, "row")}.${advice}`);
  }

  // A variation selector only says how the mark before it is drawn.
  const texts = lines.map((line) => (typeof line === "string" ? line : "").replaceAll("\ufe0f", ""));
  const readings = [texts, texts.map((text) => text.replace(/[,;]\s*$/, ""))].flatMap((rowTexts) =>
    splittersFor(rowTexts).map((split) =>
      lines.map((line, row) =>
        typeof line === "string" ? split(rowTexts[row]) : line.map((mark) => `${mark ?? ""}`.trim()),
      ),
    ),
  );
  const isNumbered = (line: readonly string[], row: number): boolean =>
    line.length === cols + 1 && line[0] === `${row + 1}`;
  const numbered = readings.find((marks) => marks.every(isNumbered));
  if (numbered) {
    // In a board of the `marks` style, a ship's cell is "#" until it is hit.
    const hit = numbered.flat().includes("#") ? "#" : HIT;
    return accept(numbered.map((line) => line.slice(1).map((mark) => (mark === HIT ? hit : mark))));
  }
  // All rows are read in one way: the first in which they all fit, or else the one in which most do.
  const fitting = readings.map((marks) => marks.filter(({ length }) => length === cols).length);
  const marks = readings[fitting.indexOf(Math.max(...fitting))];
  const odd = marks.findIndex(({ length }) => length !== cols);
  if (odd < 0) return accept(marks);
  return refuse("invalid_fleet", `${expected}, and row ${odd + 1}, ${quote(lines[odd])}, has ${marks[odd].length}.`);
}

function splittersFor(texts: readonly string[]): ((text: string) => string[])[] {
  const separator = SEPARATORS.find((each) => texts.every((text) => text.trim() === "" || text.includes(each)));
  return [
    (text) => [...text],
    (text) => [...text.trim()],
    (text) => (separator ? text.split(separator) : text.trim().split(/\s+/)).map((mark) => mark.trim()),
  ];
}

/** Whether a line too many above a picture is blank, a comment, a title or the columns' letters, and so no row of it. */
function isHeading(line: string | readonly Mark[], cols: number): boolean {
  const text = (typeof line === "string" ? line : line.join(" ")).trim();
  const letters = Array.from({ length: cols }, (_, col) => columnLetter(col)).join("");
  if (text === "" || text.startsWith("//") || text.replace(/[\s,;]/g, "").toUpperCase() === letters) return true;
  // Marks come singly or in runs of one letter, and water in runs of its own. Words do neither.
  const hasWord = /(\p{L})(?!\1)\p{L}/u.test(text) && !/[.~-]{2}/.test(text);
  return hasWord && (text.startsWith("#") || /\p{L} \p{L}|\p{Lu}\p{Ll}/u.test(text) || [...text].length !== cols);
}

/** Leaves out the blank lines around a picture. A line of spaces may be a row of water, so it stays if that fits. */
function linesOf(text: string, rows: number): string[] {
  const lines = text.replace(/^\ufeff/, "").split(LINE_BREAK);
  const within = (isRow: (line: string) => boolean): string[] =>
    lines.slice(Math.max(0, lines.findIndex(isRow)), lines.findLastIndex(isRow) + 1);
  const withSpaces = within((line) => line !== "");
  return withSpaces.length === rows ? withSpaces : within((line) => line.trim() !== "");
}
