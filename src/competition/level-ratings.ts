import type { PresetName } from "../domain/rules/presets.ts";
import type { Level } from "../domain/rules/rules.ts";
import type { Strength } from "./glicko.ts";

/**
 * They are fixed, so that every server's ratings mean the same. Each level is rated above the one below it, except on
 * `duel`, which is pure chance. docs/computer.md gives the method.
 */
export const LEVEL_RATINGS = {
  classic: { easy: 500, medium: 1500, hard: 1670, expert: 1691 },
  streak: { easy: 500, medium: 1500, hard: 1664, expert: 1679 },
  salvo: { easy: 500, medium: 1500, hard: 1769, expert: 1804 },
  "sea-battle": { easy: 996, medium: 1500, hard: 1538, expert: 1670 },
  duel: { easy: 1500, medium: 1500, hard: 1500, expert: 1500 },
  "named-hits": { easy: 500, medium: 1500, hard: 1671, expert: 1682 },
  german: { easy: 500, medium: 1500, hard: 1654, expert: 1783 },
  brazilian: { easy: 977, medium: 1500, hard: 1942, expert: 1992 },
  planes: { easy: 1019, medium: 1500, hard: 2361, expert: 2500 },
  "three-shots": { easy: 1098, medium: 1500, hard: 1592, expert: 1610 },
  "paper-salvo": { easy: 1139, medium: 1500, hard: 1987, expert: 2123 },
} as const satisfies Partial<Record<PresetName, Record<Level, number>>>;

/** The presets for two. */
export type RatedPreset = keyof typeof LEVEL_RATINGS;

export const RATED_PRESETS = Object.keys(LEVEL_RATINGS) as RatedPreset[];

export function strengthOfLevel(preset: RatedPreset, level: Level): Strength {
  return { rating: LEVEL_RATINGS[preset][level], deviation: 30 };
}
