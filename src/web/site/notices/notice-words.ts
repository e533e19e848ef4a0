// A service worker cannot load a language as a page does. So each visit leaves it the few sentences that it needs.
import type { TurnNotice } from "../../../client/index.ts";

const CACHE = "notice words";
const ENTRY = "/notice-words";

/** Each has `{name}` where the opponent's name goes. */
export type NoticeWords = Readonly<Record<TurnNotice["type"] | "lang", string>>;

export async function leaveWords(words: NoticeWords): Promise<void> {
  await (await caches.open(CACHE)).put(ENTRY, Response.json(words));
}

export async function wordsLeft(): Promise<NoticeWords | undefined> {
  return (await caches.match(ENTRY, { cacheName: CACHE }))?.json();
}
