import stringWidth from "string-width";
import { escapeUnprintable } from "../domain/format/text.ts";

/** Lines of aligned columns. Figures are set to the right, and the columns in `words` to the left. */
export function formatTable(rows: readonly (readonly string[])[], ...words: number[]): string {
  const cells = rows.map((row) => row.map(escapeUnprintable));
  const widths = cells[0].map((_, column) => Math.max(...cells.map((row) => stringWidth(row[column]))));
  const pad = (text: string, column: number): string => {
    const fill = " ".repeat(widths[column] - stringWidth(text));
    return words.includes(column) ? text + fill : fill + text;
  };
  return cells.map((row) => row.map(pad).join("  ").trimEnd()).join("\n");
}

/** Each row's wins over each column, with the columns numbered as the rows are. */
export function formatCross(names: readonly string[], cross: readonly (readonly number[])[]): string {
  const rows = cross.map((wins, row) => [
    `${row + 1}`,
    names[row],
    ...wins.map((count, column) => (column === row ? "·" : `${count}`)),
  ]);
  return formatTable([["", "Wins over", ...names.map((_, column) => `${column + 1}`)], ...rows], 1);
}
