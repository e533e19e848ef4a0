const STORE = "battleship";
const MAX_NOTES = 100;

type Note = readonly [name: string, value: string];

/** Holds this page's notes where the browser refuses storage. */
let notes: readonly Note[] = [];

function load(): readonly Note[] {
  try {
    notes = [...JSON.parse(localStorage[STORE])].filter(Array.isArray) as unknown as Note[];
  } catch {
    // Nothing is stored yet, or storage is off.
  }
  return notes;
}

export function recall(name: string): string | undefined {
  return load().find((note) => note[0] === name)?.[1];
}

/** Keeps tokens, invites and each element's current game across reloads. The oldest notes give way. */
export function remember(name: string, value: string): void {
  notes = [[name, value] as const, ...load().filter((note) => note[0] !== name)].slice(0, MAX_NOTES);
  try {
    localStorage[STORE] = JSON.stringify(notes);
  } catch {
    // The game goes on, but a reload will not find it.
  }
}
