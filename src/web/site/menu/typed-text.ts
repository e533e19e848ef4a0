// Lists and numbers as people type them into the form for own rules.

export function wordsIn(text: string): string[] {
  return text
    .normalize("NFKC")
    .split(/[\s,;،؛]+/)
    .filter(Boolean);
}

/** `undefined` if anything in the text is not a whole number. An Arabic keyboard types digits of its own. */
export function numbersIn(text: string): number[] | undefined {
  const words = wordsIn(text.replace(/[٠-٩]/g, (digit) => `${digit.charCodeAt(0) - "٠".charCodeAt(0)}`));
  return words.every((word) => /^\d+$/.test(word)) ? words.map(Number) : undefined;
}
