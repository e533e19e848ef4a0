// What a sentence is, in any language. Each is whole, with `{slots}` for what varies, so that it can be translated.

/** Where it has a `{count}`, a sentence may be given once for each of its language's plural forms. */
export type Sentence = string | (Readonly<Partial<Record<Intl.LDMLPluralRule, string>>> & { readonly other: string });

export type Slots<Value = never> = Readonly<Record<string, string | number | null | undefined | Value>>;

/**
 * One language's way to speak of one game. In a game of planes, it must prefer the sentence whose key ends in `.planes`,
 * where there is one. So no caller has to tell planes from ships.
 */
export interface Speaker<Key extends string> {
  (key: Key, slots?: Slots): string;
  /** A name that the server gave, such as `Cruiser 2`, with its word translated and its number kept. */
  named(kind: "seat" | "ship", name: string): string;
  /** A cell such as `B7`, as this reader's board labels it. */
  cell(at: string): string;
  /** The items as "A, B and C". */
  list(items: readonly string[]): string;
  duration(seconds: number): string;
}

/** The form of a sentence that goes with this count, with its slots still unfilled. */
export function formFor(sentence: Sentence, count: unknown, lang: string): string {
  if (typeof sentence === "string") return sentence;
  return sentence[new Intl.PluralRules(lang).select(Number(count))] ?? sentence.other;
}

const UNITS = { day: 86_400, hour: 3600, minute: 60, second: 1 };

/**
 * A time in the largest unit that measures it exactly.
 * @example formatDuration(86_400, "en"); // "1 day"
 */
export function formatDuration(seconds: number, lang: string): string {
  const [unit, length] = Object.entries(UNITS).find(([, each]) => seconds % each === 0) ?? ["second", 1];
  return (seconds / length).toLocaleString(lang, { style: "unit", unit, unitDisplay: "long" });
}
