// The command and the site write the same CSV. This goes into a page, where a library for it would be many times its size.

/** A spreadsheet would take such text for a formula, a number, a date or a truth value. */
const NOT_PLAINLY_TEXT =
  /^[^\p{L}_]|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., \d]+$/iu;

/** A header and a line for each row. Text that a spreadsheet would misread gets a ' in front, which keeps it text. */
export function formatCsv<Row extends object>(columns: readonly (keyof Row & string)[], rows: readonly Row[]): string {
  const lines = [columns, ...rows.map((row) => columns.map((column) => row[column]))];
  return lines.map((values) => `${values.map(formatField).join()}\n`).join("");
}

function formatField(value: unknown): string {
  const text = typeof value === "string" && NOT_PLAINLY_TEXT.test(value) ? `'${value}` : `${value ?? ""}`;
  // A spreadsheet may be set to split at a semicolon or a tab as well.
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
