// How the site speaks. A page has one language at a time, and is drawn again when that changes. So `say` is a plain
// function, to be called while drawing and never kept.
import { ELEMENT_ENGLISH, type StringKey } from "../../element/strings.ts";
import { loadSay } from "../../language/site-voice.ts";
import { type Say, speak } from "../../language/speak.ts";
import { SITE_STRINGS } from "./english.ts";

export type Key = StringKey | keyof typeof SITE_STRINGS;

export let say: Say<Key> = speak({ english: { ...ELEMENT_ENGLISH, ...SITE_STRINGS } });

let wanted: string | undefined;

/** Downloads a language if need be. Of calls that overlap, the last one counts. */
export async function speakIn(lang: string): Promise<void> {
  wanted = lang;
  const loaded = await loadSay(lang, SITE_STRINGS);
  if (wanted === lang) say = loaded;
}
