import { DAY_MS } from "../../domain/time.ts";

const DIGITS = 15;

/** The key of an entry, which sorts by age. Without an id, it comes before every entry of that time. */
export function placeAt(time: number, id = ""): string {
  return `${String(Math.min(Math.round(time), 10 ** DIGITS - 1)).padStart(DIGITS, "0")}-${id}`;
}

/** In UTC. */
export function startOfToday(): number {
  return Date.now() - (Date.now() % DAY_MS);
}
