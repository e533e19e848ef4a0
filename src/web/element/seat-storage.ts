// The seats that this browser holds. Each has a key of its own in localStorage, so that tabs do not overwrite each other's.
import type { FleetInput, MatchRequest } from "../../client/index.ts";

/** Browsers keep these across releases, so a field may be added but never changed. */
export interface SavedSeat {
  /** Its shelf: the server's address, so that no secret is sent to another, and after a `#` whose seats are there. */
  readonly url: string;
  readonly id: string;
  /** When it was last shown. */
  readonly at?: number;
  readonly token?: string;
  readonly invite?: string;
  /** The idempotency key and name of a join that has been sent, so that it can be sent again if its reply is lost. */
  readonly joining?: { readonly key: string; readonly name?: string };
  /** The player whose seat it is. */
  readonly owner?: string;
  /** The page and the element that the game belongs to. */
  readonly place?: string;
  /** As JSON, that place and the element's attributes. The element resumes the game while both stay the same. */
  readonly bookmark?: string;
  /** The visitor came to this rematch from the game that an element's `game` attribute names. This is that game. */
  readonly rematchOf?: string;
  /** What a rematch is to be deployed with. */
  readonly fleet?: FleetInput;
  /** Each ship's cells, as far as the fleet has been arranged. They are kept until play begins. */
  readonly arranged?: readonly (readonly string[])[];
  /** The same in the second format, when every ship was straight. It is only read. */
  readonly layout?: readonly { row: number; col: number; size: number; vertical: boolean }[];
  /** What the player has pencilled on cells whose result was not told. */
  readonly pencil?: Readonly<Record<string, "hit" | "miss" | undefined>>;
  /** The cells that are picked for a salvo, and how many shots the seat had fired before it. */
  readonly picks?: { readonly after: number; readonly cells: readonly string[] };
  /** Each seat's wins in the games of which this is a rematch. */
  readonly score?: readonly [number, number];
  /** The game came from a quick match. */
  readonly isSearch?: boolean;
  /** What that quick match asked for, so that it can be asked for again. */
  readonly search?: MatchRequest;
  /** The id of a rematch that this seat declined or withdrew. It is `true` up to the third format. */
  readonly calledOff?: string | true;
  /** Which daily puzzle this is, as `name/preset/day`. */
  readonly puzzle?: string;
  /** This browser has shown the game's end, or was told that there is no such game. */
  readonly over?: boolean;
}

/** The name that the visitor last played under. */
export const NAME = "battleship name";

const CHANGED = "battleship-storage";
const PREFIX = "battleship seat ";
/** The first format was one list of [name, value] under this name. */
const OLD_NOTES = "battleship";
/** The second and third kept that list, and noted here that they had read it. */
const IMPORTED = "battleship imported";
const MAX_FINISHED = 100;

/** What the browser refuses to store is held until the page is closed. Each part's copy of this module shares it. */
const UNSTORED = Symbol.for("battleship unstored");
const page = globalThis as { [UNSTORED]?: Record<string, string> };
page[UNSTORED] ??= {};
const unstored = page[UNSTORED];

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

/** Stores a value under a name. Without a value, it removes the name. */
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

/**
 * For a seat whose game was not found. Its token is kept among the finished ones, since a server that is about to be
 * restored from a backup says that of every game.
 */
export function setSeatAside({ url, id, token, owner, over, at }: SavedSeat): void {
  remember(`${PREFIX}${url} ${id}`, token && { url, id, token, owner, over: true, at: over ? at : Date.now() });
}

/** One server's seats, newest first. It also forgets the oldest, but never a seat in a game that may still be going. */
export function savedSeats(url: string): SavedSeat[] {
  importOldNotes();
  let names = Object.keys(unstored);
  try {
    names = [...new Set([...names, ...Object.keys(localStorage)])];
  } catch {
    // The browser refuses storage, so only the seats in memory count.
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
  // A host page may keep something of its own under so plain a name.
  if (!Array.isArray(notes) || !/^name,|(^|,)token /.test(`${notes}`)) return;
  remember(NAME, recall(NAME) ?? notes.find((note) => note?.[0] === "name")?.[1]);
  if (`${notes}` !== recall(IMPORTED)) {
    for (const [age, [name, secret]] of notes.filter(Array.isArray).entries()) {
      const [, kind, url, id] = /^(token|invite) (.*) (\w+)$/.exec(name) ?? [];
      const bookmark = notes.find((note) => note[1] === id)?.[0];
      if (kind) saveSeat(url, id, { at: -age, bookmark, ...savedSeat(url, id), [kind]: secret });
    }
  }
  // While the seats are only in memory, the notes are their one lasting copy.
  if (isStorageBlocked()) unstored[OLD_NOTES] = "null";
  else for (const name of [OLD_NOTES, IMPORTED]) remember(name);
}
