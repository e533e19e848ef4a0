// The daily puzzle's names and days. Everyone who names the same puzzle, preset and day shoots at the same fleet.
import { PRESET_NAMES, type PresetName } from "../domain/rules/presets.ts";
import { DAY_MS } from "../domain/time.ts";

export const PUZZLE_NAME = /^[\w-]{1,40}$/;
/** The name of the site's own puzzle. */
export const DAILY = "daily";
/** `practice` is left out because it gives hints and can show the fleet. */
export const PUZZLE_PRESETS: readonly PresetName[] = PRESET_NAMES.filter((preset) => preset !== "practice");
export const MAX_LEADERS = 100;

const HOUR_MS = DAY_MS / 24;
/** A day begins first at UTC+14, and ends last at UTC−12. */
const OPENS_EARLY_MS = 14 * HOUR_MS;
const CLOSES_LATE_MS = 12 * HOUR_MS;

export interface PuzzleId {
  /** In lower case. */
  readonly name: string;
  readonly preset: PresetName;
  /** As `YYYY-MM-DD`. */
  readonly day: string;
}

/** The same text for the same puzzle. It names the puzzle's object, so it belongs to the storage format. */
export function formatPuzzleId({ name, preset, day }: PuzzleId): string {
  return `${name}/${preset}/${day}`;
}

export function parsePuzzleId(text: string): PuzzleId {
  const [name, preset, day] = text.split("/");
  return { name, preset: preset as PresetName, day };
}

/** The day in UTC. */
export function dayAt(time: number): string {
  return new Date(time).toISOString().slice(0, 10);
}

/** `Date.parse` alone would take 30 February for a day in March. */
export function isDay(text: string): boolean {
  const start = Date.parse(text);
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(start) && dayAt(start) === text;
}

/** When the day is over everywhere. */
export function closeOf(day: string): number {
  return Date.parse(day) + DAY_MS + CLOSES_LATE_MS;
}

/** The two or three days that are today somewhere, earliest first. */
export function openDays(time: number): string[] {
  return [...new Set([time - CLOSES_LATE_MS, time, time + OPENS_EARLY_MS].map(dayAt))];
}
