// The languages of the site and the element. This folder fits together like this:
//
//   english.ts          gathers the English sentences, which stand beside the code that says them
//   translations/       has one file for each other language, with the same keys
//   load-translation.ts downloads one section of such a file, and the build splits each file into those sections
//   speak.ts            turns a key and its slots into a sentence

/** Each under its own name. */
export const LANGUAGES = {
  en: "English",
  es: "Español",
  pt: "Português",
  de: "Deutsch",
  ru: "Русский",
  ar: "العربية",
};

export type Language = keyof typeof LANGUAGES;

/**
 * The first of a reader's languages that we have, whatever its region, or else English.
 * @example chooseLanguage(["fr", "pt-PT"]); // "pt"
 */
export function chooseLanguage(tags: readonly string[]): Language {
  const codes = tags.map((tag) => tag.trim().toLowerCase().split(/[-_]/)[0]);
  return (codes.find((code) => Object.hasOwn(LANGUAGES, code)) ?? "en") as Language;
}

export function directionOf(language: Language): "ltr" | "rtl" {
  return language === "ar" ? "rtl" : "ltr";
}
