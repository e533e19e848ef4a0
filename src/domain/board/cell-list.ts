/** A letter that stands apart from its number, as in "B 7", or else any run of characters between separators. */
const ONE_CELL = /\b[a-z][\s,]+\d+\b|[^\s,;"'()[\]]+/gi;

/**
 * Splits a typed salvo into its cells, which are not yet checked. Text with no cell in it is given back whole.
 * @example splitCells("a1, B 2; C3"); // ["a1", "B 2", "C3"]
 */
export function splitCells(text: string): string[] {
  return text.match(ONE_CELL) ?? [text];
}
