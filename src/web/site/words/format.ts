// Names, numbers and times as the pages write them.
import type { GameView } from "../../../client/index.ts";
import type { Level } from "../../../domain/rules/rules.ts";
import { formatNumber, formatRelative } from "../../language/format.ts";
import * as words from "../../views/words.ts";
import { say } from "./say.ts";

/** @example modeName("sea-battle"); // "Sea battle" */
export function modeName(preset: string): string {
  return words.presetName(preset, say);
}

/** What a game is called: by its preset, unless its rules are somebody's own. */
export function modeOf(game: Pick<GameView, "preset" | "rules">): string {
  return words.modeName(game, say);
}

export function levelName(level: Level): string {
  return say(`level.${level}`);
}

/** @example describeClock(86_400); // "1 day a move" */
export function describeClock(seconds: number | null): string {
  return seconds ? say("site.clock", { time: say.duration(seconds) }) : say("site.noClock");
}

/** @example signed(-12); // "−12" */
export function signed(points: number): string {
  return formatNumber(points, say, { signDisplay: "always" }).replace("-", "−");
}

/** A moment, in the visitor's own time zone. */
export function formatDate(time: string | number, options: Intl.DateTimeFormatOptions = { dateStyle: "long" }): string {
  return new Date(time).toLocaleString(say.locale, options);
}

/** @example timeAgo(Date.now() - 200_000, Date.now()); // "3 minutes ago" */
export function timeAgo(time: number, now: number): string {
  return formatRelative(Math.min(0, time - now), say);
}
