import { expect, test } from "vitest";
import { formatCell, parseCell } from "../../src/domain/board/cell.ts";

const BOARD = { rows: 10, cols: 10 };

test.each([
  ["B7"],
  ["b7"],
  [" b 7 "],
  ["B-7"],
  ["B–7"],
  ["B, 7"],
  ["B07"],
  ["7B"],
  ["7-b"],
  ["Ｂ７"],
  ["B\u00a07\r\n"],
  [[6, 1]],
  [{ col: 1, row: 6 }],
])("%j is B7", (input) => expect(parseCell(input, BOARD)).toEqual({ ok: true, value: { row: 6, col: 1 } }));

test.each([
  ["6 1", "ambiguous"],
  ["61", "ambiguous"],
  ["\u04127", "Latin"],
  ["\u01317", "Latin"],
  ["", "empty"],
  ["B7 C8", "not a column letter and a row number"],
  ["K1", "A1 to J10"],
  ["A0", "A1 to J10"],
  [[1.5, 2], "whole numbers"],
  [["6", "1"], "whole numbers"],
  [[0, 10], "columns from 0 to 9"],
  [[1, 2, 3], "not a cell"],
  [{ row: 1, col: 1, depth: 1 }, "not a cell"],
  [null, "not a cell"],
])("%j is refused, naming the cause", (input, cause) => {
  expect(parseCell(input, BOARD)).toMatchObject({ code: "invalid_cell", detail: expect.stringContaining(cause) });
});

test("a refusal repeats its input briefly and harmlessly", () => {
  const { detail } = parseCell(`\u009b\u202e\u001b[2J${"x".repeat(5000)}`, BOARD);
  expect(detail).toContain("\\u009b\\u202e\\u001b[2J");
  expect(detail.length).toBeLessThan(200);
});

test("every cell of the largest board survives formatting and parsing", () => {
  for (let row = 0; row < 26; row++) {
    for (let col = 0; col < 26; col++) {
      expect(parseCell(formatCell({ row, col }), { rows: 26, cols: 26 }).value).toEqual({ row, col });
    }
  }
});
