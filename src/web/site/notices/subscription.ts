// This browser's subscription to turn notices, and which seats and which player the server sends it notices of.
import type { PushRequest } from "../../../client/index.ts";
import { recall, remember, savedSeats } from "../../element/seat-storage.ts";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { isShared } from "../games/shared-device.ts";
import { api } from "../server.ts";
import { say } from "../words/say.ts";
import { leaveWords } from "./notice-words.ts";

export const NOTICES = "battleship notices";

/** It is there only while the visitor wants notices. Browsers keep it across releases, so fields may only be added. */
export interface Subscribed {
  readonly endpoint?: string;
  /** The player whom it was given for, and the end of their key, since a new key ends their subscriptions. */
  readonly player?: string;
  /** The games whose anonymous seats it was given for. */
  readonly games?: readonly string[];
}

export function canBeTold(): boolean {
  return "serviceWorker" in navigator && "PushManager" in window;
}

/** Gives the subscription to whichever of the player and this browser's seats lack it. Tabs take turns at this. */
export function renewSubscription(player: SignedInPlayer | undefined): Promise<void> {
  return navigator.locks.request(NOTICES, async () => {
    const known = recall<Subscribed>(NOTICES);
    if (!known) return;
    // The browser's settings can take the permission back at any time.
    if (Notification.permission !== "granted") return remember(NOTICES);
    const current = player && `${player.handle} ${player.key.slice(-6)}`;
    // The next person at this browser must not be told of the last one's games.
    if (known.player && known.player !== current) await dropSubscription();
    const subscription = await subscribe();
    const { endpoint } = subscription;
    const given = known.endpoint === endpoint ? known : {};
    if (player && given.player !== current) await player.me.subscribe(subscription);
    const seats = openSeats();
    // A seat that the server refuses, as when its game has expired, must not keep the others from their notices.
    const answers = await Promise.allSettled(
      seats.map(({ id, token }) => given.games?.includes(id) || api.game(id, token).subscribe(subscription)),
    );
    const games = seats.filter((_, index) => answers[index].status === "fulfilled").map(({ id }) => id);
    remember(NOTICES, { endpoint, player: current, games } satisfies Subscribed);
  });
}

/** A player's own seats are covered by the player's subscription, and two people at one device need no telling. */
export function openSeats(): { readonly id: string; readonly token?: string }[] {
  return savedSeats(location.origin).filter(({ id, token, over, owner }) => token && !over && !owner && !isShared(id));
}

/** The push service then refuses the server's next message, upon which the server forgets this browser. */
export function stopNotices(): Promise<void> {
  return navigator.locks.request(NOTICES, async () => {
    await dropSubscription();
    remember(NOTICES);
  });
}

async function dropSubscription(): Promise<void> {
  const registration = await navigator.serviceWorker.getRegistration();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}

async function subscribe(): Promise<PushRequest> {
  const slot = { name: "{name}" };
  await leaveWords({
    lang: document.documentElement.lang,
    turn: say("notice.turn", slot),
    finished: say("notice.finished", slot),
    challenge: say("notice.challenge", slot),
  });
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription =
    (await pushManager.getSubscription()) ??
    (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: (await api.pushKey()).key }));
  return subscription.toJSON() as PushRequest;
}
