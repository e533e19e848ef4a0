// Errors as phrases, so that a visitor reads them in the page's language.
import type { BattleshipError } from "../../client/index.ts";
import type { Slots } from "../../domain/words/sentence.ts";
import type { Phrase } from "./say.ts";
import type { StringKey } from "./strings.ts";

/** An error that the element finds by itself. */
export function trouble(key: StringKey, slots?: Slots, code = "invalid_attribute"): Error & Phrase {
  return Object.assign(new Error(key), { key, slots, code });
}

export function phraseOf(error: unknown): Phrase {
  const { key, code, message } = error as BattleshipError & Partial<Phrase>;
  if (key) return error as Phrase;
  return { code: typeof code === "string" ? code : "internal", key: `error.${code}` as StringKey, slots: { message } };
}
