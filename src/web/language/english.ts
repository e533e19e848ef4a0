import type { Sentence } from "../../domain/words/sentence.ts";
import { STRINGS } from "../element/strings.ts";
import { SITE_STRINGS } from "../site/words/english.ts";

/** Every sentence that is to be translated. No page imports this, since each loads only the sentences that it says. */
export const ENGLISH = { ...STRINGS, ...SITE_STRINGS };

/** A file under translations/ exports one of these as its default. */
export type Translation = { readonly [Key in keyof typeof ENGLISH]: Sentence };
