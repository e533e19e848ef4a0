import { closeOf } from "../../../competition/puzzle.ts";

/** The date `days` before `now` by the visitor's own calendar, as `YYYY-MM-DD`. */
export function daysBefore(now: Date, days: number): string {
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days)).toISOString().slice(0, 10);
}

/** How many days ago the newest closed puzzle was. Yesterday's stays open until that day is over everywhere. */
export function daysSinceClosed(now: Date): number {
  return closeOf(daysBefore(now, 1)) <= now.getTime() ? 1 : 2;
}
