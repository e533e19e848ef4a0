// A puzzle's days: which one it is, which a visitor has played, and which to show them. A day is `YYYY-MM-DD`, and a
// time is the server's, since a device's own date may be wrong.
import { closeOf, dayAt } from "../../../competition/puzzle.ts";
import { DAY_MS } from "../../../domain/time.ts";
import type { SavedSeat } from "../../element/seat-storage.ts";

/** By day, the shots that solved the puzzle in time, or `null`. Browsers keep it, so its meaning must never change. */
export type History = Readonly<Record<string, number | null>>;

/** All that browsers kept of a puzzle's days in the third format. It is only read. */
export interface OldStreak {
  readonly lastDay: string;
  readonly days: number;
}

export interface PuzzleChoice {
  /** The game to show. Without one, it is today's puzzle before its first shot. */
  readonly seat?: SavedSeat;
  /** A day whose puzzle the visitor left unfinished until it closed. */
  readonly missed?: SavedSeat;
}

/** The date in the visitor's time zone. */
export function localDay(time: number): string {
  return dayAt(time - new Date(time).getTimezoneOffset() * 60_000);
}

/** The next puzzle opens at the visitor's own midnight after `day`. */
export function minutesToNext(day: string, now: number): number {
  return Math.ceil((new Date(`${day}T24:00`).getTime() - now) / 60_000);
}

export function dayOf({ puzzle }: SavedSeat): string {
  return `${puzzle}`.slice(-10);
}

/** Today's game if there is one, or else an earlier day's that is unfinished and still open. `series` is `name/preset`. */
export function choosePuzzle(seats: readonly SavedSeat[], series: string, now: number): PuzzleChoice {
  const played = seats.filter(({ token, puzzle }) => token && puzzle?.startsWith(`${series}/`));
  const today = played.find((seat) => dayOf(seat) === localDay(now));
  const [last] = played.toSorted((a, b) => dayOf(b).localeCompare(dayOf(a)));
  if (today || !last || last.over) return { seat: today };
  return now < closeOf(dayOf(last)) ? { seat: last } : { missed: last };
}

/** The days in a row that were solved, up to today. Until today's is solved, a run up to yesterday still stands. */
export function streakOf(history: History, today: string, old?: OldStreak): number {
  const oldEnd = Date.parse(`${old?.lastDay}`);
  const isSolved = (time: number): boolean =>
    Boolean(history[dayAt(time)]) || (time <= oldEnd && time > oldEnd - Number(old?.days) * DAY_MS);
  const start = Date.parse(today);
  const end = isSolved(start) ? start : start - DAY_MS;
  let days = 0;
  while (isSolved(end - days * DAY_MS)) days++;
  return days;
}
