import type { Language } from "./languages.ts";
import type { Sentences } from "./speak.ts";

/** What the element says up to a first shot, the rest of what it says, and what only the site says. */
export type Section = "first" | "rest" | "site";

/**
 * As written here, this gives a language's whole file. The build puts in its place a function that downloads just the
 * section (see `splitTranslations` in scripts/bundle.ts).
 */
export async function loadTranslation(language: Language, _section: Section): Promise<Sentences> {
  return (await import(`./translations/${language}.ts`)).default;
}
