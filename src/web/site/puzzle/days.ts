import { closeOf } from "../../../competition/puzzle.ts";

/** The date `days` before `now` by the visitor's own calendar, as `YYYY-MM-DD`. */
export function daysBefore(now: Date, days: number): string {
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - days)).toISOString().slice(0, 10);
}

/** The newest puzzle that has closed. A day stays open until it is over everywhere, which far to the east is two days on. */
export function lastClosedDay(now: Date): string {
  const days = [1, 2].find((each) => closeOf(daysBefore(now, each)) <= now.getTime()) ?? 3;
  return daysBefore(now, days);
}
