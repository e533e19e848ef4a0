export const MAX_NAME_LENGTH = 40;
const MAX_QUOTED = 48;

const VISIBLE = /[^\p{Z}\p{Default_Ignorable_Code_Point}]/u;

/** Characters that move a terminal's cursor or reorder the text around them, and halves of a character. */
const UNPRINTABLE = /[\p{Cc}\p{Cs}\u2028-\u202e\u2066-\u2069]/gu;

/** The form in which names are compared: without case, spaces, dashes and underscores. */
export function looseKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{Pd}_]/gu, "");
}

/** The canonical spelling of `input`, if it is one of `names`. */
export function matchName<Name extends string>(input: unknown, names: readonly Name[]): Name | undefined {
  if (typeof input !== "string") return undefined;
  // Programs send the canonical spelling, which spares them the normalizing.
  const exact = names.find((name) => name === input);
  if (exact !== undefined) return exact;
  const key = looseKey(input);
  return names.find((name) => looseKey(name) === key);
}

/** What is wrong with a trimmed name of a player, a ship or a pool, worded to follow "A name". */
export function faultInName(name: string): string | null {
  if (!VISIBLE.test(name) || [...name].length > MAX_NAME_LENGTH) return `must have 1 to ${MAX_NAME_LENGTH} characters`;
  return name.search(UNPRINTABLE) < 0 ? null : "must have no control or direction-override characters";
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

export function isRecord(input: unknown): input is Record<string, unknown> {
  return typeof input === "object" && input !== null && !Array.isArray(input);
}

export function isWithin(input: unknown, min: number, max: number): input is number {
  return typeof input === "number" && Number.isInteger(input) && input >= min && input <= max;
}
