import { stringify } from "csv-stringify/sync";

/** A spreadsheet would take such text for a formula, a number, a date or a truth value. */
const NOT_PLAINLY_TEXT =
  /^[^\p{L}_]|^(true|false)$|^(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/., \d]+$/iu;

/** A header and a line for each row. Text that a spreadsheet would misread gets a ' in front, which keeps it text. */
export function formatCsv<Row extends object>(columns: readonly (keyof Row & string)[], rows: readonly Row[]): string {
  return stringify([...rows], {
    header: true,
    columns: [...columns],
    // A spreadsheet may be set to split at a semicolon or a tab as well.
    quoted_match: /[;\t]/,
    cast: { boolean: String, string: (text) => (NOT_PLAINLY_TEXT.test(text) ? `'${text}` : text) },
  });
}
