import { PRESETS } from "../../domain/rules/presets.ts";
import type { Rules } from "../../domain/rules/rules.ts";

/**
 * The computer plays `german` better than other crowded boards of straight ships that keep apart. Those could be played
 * in an earlier release, and a seed must keep the game that it gave then.
 */
export function isGerman({ rows, cols, touching, ships }: Rules): boolean {
  const german = PRESETS.german.rules;
  const isSameBoard = !touching && rows === german.rows && cols === german.cols;
  return isSameBoard && JSON.stringify(ships) === JSON.stringify(german.ships);
}
