export const DAY_MS = 86_400_000;

let last = { time: Number.NaN, text: "" };

/** ISO 8601. One command tells the same time in every event and view, and formatting it is slow. */
export function formatTime(time: number): string {
  if (time !== last.time) last = { time, text: new Date(time).toISOString() };
  return last.text;
}
