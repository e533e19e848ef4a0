// The seats that this browser holds. Each has a key of its own in localStorage, so that tabs do not overwrite each other's.
import type { FleetInput } from "../../client/index.ts";
import type { Berth } from "../../domain/fleet/berth.ts";

/** It is stored, so it may only grow. */
export interface SavedSeat {
  /** The server. Secrets are kept by server, so that one is never sent to another. */
  readonly url: string;
  readonly id: string;
  /** When it was last shown. */
  readonly at?: number;
  readonly token?: string;
  readonly invite?: string;
  /** Of a join that has been sent, so that it can be sent again if its reply is lost. */
  readonly joining?: { readonly key: string; readonly name?: string };
  /** The player whose seat it is. */
  readonly owner?: string;
  /** The element that showed it, and that together with the element's attributes. */
  readonly place?: string;
  readonly bookmark?: string;
  /** What a rematch is to be deployed with. */
  readonly fleet?: FleetInput;
  /** The fleet as far as it has been arranged. */
  readonly layout?: readonly Berth[];
  readonly isSearch?: boolean;
  /** This seat declined or withdrew the rematch. */
  readonly calledOff?: boolean;
  /** Which daily puzzle this is, as `name/preset/day`. */
  readonly puzzle?: string;
  /** This browser has shown the game's end. */
  readonly over?: boolean;
}

/** The name that the visitor last played under. */
export const NAME = "battleship name";

const CHANGED = "battleship-storage";
const PREFIX = "battleship seat ";
/** Release 0.1 kept one list of [name, value] here. It is left as it is, for pages that still load that script. */
const OLD_NOTES = "battleship";
const IMPORTED = "battleship imported";
const MAX_FINISHED = 100;

/** Holds what the browser refuses to store, until the page is closed. */
const unstored: Record<string, string> = {};

export function isStorageBlocked(): boolean {
  return Object.keys(unstored).length > 0;
}

export function recall<T>(name: string): T | undefined {
  try {
    return JSON.parse(unstored[name] ?? localStorage[name]);
  } catch {
    return undefined;
  }
}

/** Without a value, it forgets. */
export function remember(name: string, value?: unknown): void {
  delete unstored[name];
  try {
    if (value === undefined) localStorage.removeItem(name);
    else localStorage[name] = JSON.stringify(value);
  } catch {
    if (value !== undefined) unstored[name] = JSON.stringify(value);
  }
  // The browser's own event reaches only the other tabs. This one waits, so that no listener sees half of a change.
  queueMicrotask(() => dispatchEvent(new Event(CHANGED)));
}

/** Calls `listener` after each change, whichever tab made it, until the function that it returns is called. */
export function onStorageChange(listener: () => void): () => void {
  const stop = new AbortController();
  // A page that comes back from the browser's cache has missed the events of the time between.
  for (const type of [CHANGED, "storage", "pageshow"]) addEventListener(type, listener, { signal: stop.signal });
  return () => stop.abort();
}

export function savedSeat(url: string, id: string): SavedSeat {
  return recall(`${PREFIX}${url} ${id}`) ?? { url, id };
}

export function saveSeat(url: string, id: string, change: Partial<SavedSeat>): void {
  remember(`${PREFIX}${url} ${id}`, { ...savedSeat(url, id), ...change });
}

export function forgetSeat({ url, id }: SavedSeat): void {
  remember(`${PREFIX}${url} ${id}`);
}

/** One server's, newest first. Old ones give way, but never a seat in a game that may still be going. */
export function savedSeats(url: string): SavedSeat[] {
  importOldNotes();
  let names = Object.keys(unstored);
  try {
    names = [...new Set([...names, ...Object.keys(localStorage)])];
  } catch {
    // Storage is off.
  }
  const seats = names
    .flatMap((name) => (name.startsWith(`${PREFIX}${url} `) && recall<SavedSeat>(name)) || [])
    .sort((a, b) => (b.at ?? 0) - (a.at ?? 0));
  seats
    .filter(({ over, token, joining }) => over || !(token || joining))
    .slice(MAX_FINISHED)
    .forEach(forgetSeat);
  return seats;
}

function importOldNotes(): void {
  const notes = recall<[string, string][]>(OLD_NOTES);
  if (!Array.isArray(notes) || `${notes}` === recall(IMPORTED)) return;
  remember(IMPORTED, `${notes}`);
  for (const [age, [name, secret]] of notes.filter(Array.isArray).entries()) {
    const [, kind, url, id] = /^(token|invite) (.*) (\w+)$/.exec(name) ?? [];
    const bookmark = notes.find((note) => note[1] === id)?.[0];
    if (kind) saveSeat(url, id, { at: -age, bookmark, ...savedSeat(url, id), [kind]: secret });
  }
}
