// The element's sentences as far as they have been downloaded, in English and in the languages that pages have asked for.
import { GAME_SENTENCES } from "../../domain/words/catalogue.ts";
import type { Slots } from "../../domain/words/sentence.ts";
import { chooseLanguage, type Language } from "../language/languages.ts";
import type { Section } from "../language/load-translation.ts";
import { type Sentences, type Say as Speaking, speak } from "../language/speak.ts";
import { PLAY_STRINGS, type StringKey, type Strings } from "./strings.ts";

export type Say = Speaking<StringKey>;

/** A sentence that is still to be said. State keeps these and not words, so that it follows a change of language. */
export interface Phrase {
  readonly key: StringKey;
  readonly slots?: Slots;
  /** Only an error has a code. */
  readonly code?: string;
}

/** Each part adds its own sentences as it loads. */
export const english: Strings = { ...GAME_SENTENCES, ...PLAY_STRINGS };

const translations: { [Code in Language]?: Sentences } = {};
const arrived = new Set<string>();

export function sayIn(own?: Strings | null, lang = ""): Say {
  return speak({ own, translation: translations[chooseLanguage([lang])], english, lang });
}

/** Gives no promise if there is nothing to wait for. Where a section cannot be had, its sentences stay English. */
export function loadSection(language: Language, section: Section): Promise<unknown> | undefined {
  if (language === "en" || arrived.has(language + section)) return undefined;
  return import("../language/load-translation.ts")
    .then(({ loadTranslation }) => loadTranslation(language, section))
    .catch(() => {})
    .then((sentences) => {
      translations[language] = { ...translations[language], ...sentences };
      arrived.add(language + section);
    });
}
