// Turns a key and its slots into a sentence, in the page's own strings or else in English.
import { PLAY_STRINGS, type StringKey, type Strings } from "./strings.ts";

export type Slots<Value = never> = Readonly<Record<string, string | number | null | undefined | Value>>;

/** A sentence that is still to be said. State keeps these and not words, so that it follows a change of `strings`. */
export interface Phrase {
  readonly key: StringKey;
  readonly slots?: Slots;
  /** Only an error has a code. */
  readonly code?: string;
}

export interface Say {
  (key: StringKey, slots?: Slots): string;
  /** The sentence as its pieces in order, for a slot that holds markup. */
  pieces<Value>(key: StringKey, slots: Slots<Value>): (string | Value)[];
  /** A name that the server gave, such as `Cruiser 2`, with its word translated and its number kept. */
  named(kind: "seat" | "ship" | "mode", name: string): string;
}

/** Each part adds its own sentences as it loads. */
export const english: Strings = { ...PLAY_STRINGS };

/** `lang` chooses among the plural forms of `strings`. */
export function sayIn(strings?: Strings | null, lang?: string | null): Say {
  const pieces = <Value>(key: StringKey, slots: Slots<Value> = {}): (string | Value)[] => {
    const own = strings?.[key];
    // An error whose code has no sentence is shown in the server's words, and a sentence whose part is missing not at all.
    const sentence = own ?? english[key] ?? (slots.message ? "{message}" : "");
    const text =
      typeof sentence === "string"
        ? sentence
        : (sentence[pluralForm(Number(slots.count), (own && lang) || "en")] ?? sentence.other);
    return text.split(/({\w+})/).map((piece, index) => {
      const value = (index % 2 ? slots[piece.slice(1, -1)] : piece) ?? piece;
      return typeof value === "object" ? value : String(value);
    });
  };
  const say = (key: StringKey, slots?: Slots): string => pieces(key, slots).join("");
  const named: Say["named"] = (kind, name) =>
    name.replace(/^.*?(?=( \d+)?$)/, (word) => say(`${kind}.${word}` as StringKey, { message: word }));
  return Object.assign(say, { pieces, named });
}

function pluralForm(count: number, lang: string): Intl.LDMLPluralRule {
  try {
    return new Intl.PluralRules(lang.replace("_", "-")).select(count);
  } catch {
    return pluralForm(count, "en");
  }
}
