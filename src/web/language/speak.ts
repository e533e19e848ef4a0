import type { Rules } from "../../domain/rules/rules.ts";
import { isPlanes } from "../../domain/rules/traits.ts";
import { formatDuration, formFor, type Sentence, type Slots, type Speaker } from "../../domain/words/sentence.ts";
import { chooseLanguage } from "./languages.ts";

export type Sentences = Readonly<Record<string, Sentence | undefined>>;

/** Where sentences come from. A page's own come first, then the translation's, and then the English ones. */
export interface Voice {
  readonly own?: Sentences | null;
  readonly translation?: Sentences;
  readonly english: Sentences;
  /** The reader's language tag, such as `pt-PT`. */
  readonly lang?: string | null;
}

/** Says a key's sentence. A number in a slot is written as the language writes it, and a name keeps its own direction. */
export interface Say<Key extends string> extends Speaker<Key> {
  /** The sentence as its pieces in order, for a slot that holds markup. */
  pieces<Value>(key: Key, slots: Slots<Value>): (string | Value)[];
  named(kind: "seat" | "ship" | "mode", name: string): string;
  /** The same voice in the words of one game, which may be of planes. */
  about(rules: Pick<Rules, "ships">): Say<Key>;
  /** The tag to give to `Intl`. */
  readonly locale: string;
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\u202b\u202e]/;

/** Where text of both directions may meet, this sets `text` apart so that neither can reorder the other. */
function isolate(text: string, around: string): string {
  return RIGHT_TO_LEFT.test(text + around) ? `\u2068${text}\u2069` : text;
}

export function speak<Key extends string>(voice: Voice, ofPlanes = false): Say<Key> {
  const { own, translation, english } = voice;
  const locale = localeOf(voice);
  const numbers = new Intl.NumberFormat(locale, { useGrouping: "min2" });
  const wording = (key: string, count?: unknown): string | undefined => {
    for (const sentences of [own, translation, english]) {
      const sentence = (ofPlanes && sentences?.[`${key}.planes`]) || sentences?.[key];
      if (sentence !== undefined) return formFor(sentence, count, sentences === english ? "en" : locale);
    }
    return undefined;
  };

  const pieces = <Value>(key: Key, slots: Slots<Value> = {}): (string | Value)[] => {
    // An error whose code has no sentence is shown in the server's words.
    const text = wording(key, slots.count) ?? (slots.message ? (wording("error.other") ?? "") : "");
    return text.split(/({\w+})/).map((piece, index) => {
      const value = index % 2 ? slots[piece.slice(1, -1)] : undefined;
      if (typeof value === "number") return numbers.format(value);
      return typeof value === "string" ? isolate(value, text) : (value ?? piece);
    });
  };
  return Object.assign((key: Key, slots?: Slots): string => pieces(key, slots).join(""), {
    pieces,
    locale,
    about: (rules: Pick<Rules, "ships">) => speak<Key>(voice, isPlanes(rules)),
    named: (kind: string, name: string) =>
      name.replace(/^.*?(?=( \d+)?$)/, (word) => wording(`${kind}.${word}`) ?? word),
    cell: (at: string) => (wording("columns")?.[Number.parseInt(at[0], 36) - 10] ?? at[0]) + at.slice(1),
    duration: (seconds: number) => formatDuration(seconds, locale),
    list(items: readonly string[]) {
      // The catalogue's English has no comma before "and".
      const lists = new Intl.ListFormat(locale.replace(/^en\b.*/, "en-GB"));
      return lists.format(items.map((item) => isolate(item, lists.format(items))));
    },
  });
}

/** A reader whose language we lack gets English throughout. Digits are always those of the boards' rows. */
function localeOf({ own, lang }: Voice): string {
  const tag = lang?.replace("_", "-") ?? "";
  const language = chooseLanguage([tag]);
  try {
    const locale = new Intl.Locale(tag, { numberingSystem: "latn" });
    return own || locale.language === language ? `${locale}` : language;
  } catch {
    return language;
  }
}
