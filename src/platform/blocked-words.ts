// Finds the operator's BLOCKED_WORDS in a name, through the usual disguises. Words may be in any script.

/** A word with fewer letters matches only as a whole word, or "rat" would block "Pirate". */
const SHORT_WORD = 5;
const SEPARATORS = "[^\\p{L}\\p{N}]*";

/** What may stand for a letter: digits, signs, letters with a stroke, and Cyrillic and Greek letters that look the same. */
const STAND_INS: Readonly<Record<string, string>> = {
  a: "4@аα",
  b: "8",
  c: "с",
  d: "đ",
  e: "3€е",
  g: "69",
  i: "1!ıі",
  l: "1ł",
  o: "0øоο",
  p: "р",
  s: "5$ѕ",
  t: "7",
  x: "х",
  y: "у",
  z: "2",
};

/** The letters and digits by which a word is matched. A word that has none would match every name. */
export function lettersOf(word: string): string[] {
  return plain(word).match(/[\p{L}\p{N}]/gu) ?? [];
}

/** Makes the test of whether a text holds one of the words. */
export function wordMatcher(words: readonly string[]): (text: string) => boolean {
  if (words.length === 0) return () => false;
  const anyWord = new RegExp(words.map(patternOf).join("|"), "u");
  return (text) => anyWord.test(plain(text));
}

function patternOf(word: string): string {
  const letters = lettersOf(word);
  const pattern = letters.map((letter) => `[${letter}${STAND_INS[letter] ?? ""}]`).join(SEPARATORS);
  // A digit between two letters is read as a letter, and one at the end of a word is not.
  return letters.length < SHORT_WORD ? `(?<!\\p{L}\\d*)${pattern}(?!\\d*\\p{L})` : pattern;
}

/** Without case, accents and characters that cannot be seen. */
function plain(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Default_Ignorable_Code_Point}]/gu, "")
    .normalize("NFC");
}
