import { ELEMENT_ENGLISH, type StringKey } from "../element/strings.ts";
import { chooseLanguage } from "./languages.ts";
import { loadTranslation } from "./load-translation.ts";
import { type Say, type Sentences, speak } from "./speak.ts";

/**
 * How a page of the site speaks to a reader of `lang`. It has the page's own sentences, the element's and the catalogue's.
 * It speaks English if the translation cannot be had.
 * @example const say = await loadSay("de-AT", SITE_STRINGS);
 */
export async function loadSay<English extends Sentences>(
  lang: string,
  english: English,
): Promise<Say<StringKey | (keyof English & string)>> {
  const language = chooseLanguage([lang]);
  const sections = language === "en" ? [] : (["first", "rest", "site"] as const);
  const loaded = await Promise.all(sections.map((section) => loadTranslation(language, section))).catch(() => {});
  const translation = Object.assign({}, ...(loaded ?? []));
  return speak({ english: { ...ELEMENT_ENGLISH, ...english }, translation, lang: loaded ? lang : "en" });
}
