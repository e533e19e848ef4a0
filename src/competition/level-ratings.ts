import type { PresetName } from "../domain/presets.ts";
import type { Level } from "../domain/rules.ts";
import type { Strength } from "./glicko.ts";

/** From `npm run bench:bots ratings`. They are fixed, so that every server's ratings mean the same. */
export const LEVEL_RATINGS = {
  classic: { easy: 500, medium: 1500, hard: 1660, expert: 1700 },
  streak: { easy: 500, medium: 1500, hard: 1660, expert: 1700 },
  salvo: { easy: 500, medium: 1500, hard: 1660, expert: 1700 },
  "sea-battle": { easy: 500, medium: 1500, hard: 1660, expert: 1700 },
  duel: { easy: 1500, medium: 1500, hard: 1500, expert: 1500 },
} as const satisfies Partial<Record<PresetName, Record<Level, number>>>;

/** The presets for two. */
export type RatedPreset = keyof typeof LEVEL_RATINGS;

export const RATED_PRESETS = Object.keys(LEVEL_RATINGS) as RatedPreset[];

export function strengthOfLevel(preset: RatedPreset, level: Level): Strength {
  return { rating: LEVEL_RATINGS[preset][level], deviation: 30 };
}
