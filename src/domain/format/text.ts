// Puts values into sentences for people, safely for a terminal too.

const MAX_QUOTED = 48;

/** Characters that move a terminal's cursor or reorder the text around them, and halves of a character. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;

export function isPrintable(text: string): boolean {
  return text.search(UNPRINTABLE) < 0;
}

export function escapeUnprintable(text: string): string {
  return text.replace(UNPRINTABLE, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** Any input as short, harmless text for an error message. */
export function quote(input: unknown): string {
  // JSON would call these null, or throw.
  const text =
    typeof input === "number" || typeof input === "bigint" ? String(input) : (JSON.stringify(input) ?? "nothing");
  return escapeUnprintable(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text);
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}
