// It shows turn notices, and opens their games. It never answers a request, so it cannot serve an old page after a deploy.
import { formatFragment } from "../../../client/game/link.ts";
import type { TurnNotice } from "../../../client/index.ts";
import { wordsLeft } from "./notice-words.ts";

/** TypeScript's own types for a service worker clash with those for a page, so these are the few that are used here. */
interface Lasting {
  waitUntil(work: Promise<unknown>): void;
}

interface Scope {
  readonly registration: ServiceWorkerRegistration;
  readonly clients: {
    matchAll(options: object): Promise<{ readonly url: string; focus(): Promise<unknown> }[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  oninstall: () => void;
  onpush: (event: Lasting & { readonly data: { json(): TurnNotice } }) => void;
  onnotificationclick: (event: Lasting & { readonly notification: Notification }) => void;
}

declare const self: Scope;

self.oninstall = () => void self.skipWaiting();
self.onpush = (event) => event.waitUntil(show(event.data.json()));
self.onnotificationclick = (event) => {
  event.notification.close();
  event.waitUntil(openGame(event.notification.tag));
};

/** The tag makes a game's new notice replace its last. */
async function show({ type, game, opponent }: TurnNotice): Promise<void> {
  const words = await wordsLeft();
  const title = (words?.[type] ?? "{name}").replace("{name}", () => opponent);
  const options = { tag: game, renotify: true, lang: words?.lang, icon: "/icon-192.png" };
  await self.registration.showNotification(title, options);
}

async function openGame(id: string): Promise<unknown> {
  const windows = await self.clients.matchAll({ type: "window", includeUncontrolled: true });
  return windows.find(({ url }) => url.includes(id))?.focus() ?? self.clients.openWindow(`/${formatFragment({ id })}`);
}
