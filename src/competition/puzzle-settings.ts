// The game that a request for a puzzle makes: a solo game of its preset, with nothing changed.
import { accept, type Refusal, type Result, refuse } from "../domain/result.ts";
import type { PresetName } from "../domain/rules/presets.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { draftSettings, type Settings, type SettingsInput } from "../domain/rules/settings.ts";
import { formatTime } from "../domain/time.ts";
import { closeOf, dayAt, openDays, PUZZLE_PRESETS } from "./puzzle.ts";

export interface PuzzleInput extends SettingsInput {
  readonly day?: string;
  readonly fleet?: unknown;
  readonly challenge?: string;
}

/** Each of these would make one person's puzzle differ from another's, or give it an opponent. */
const REFUSED_FIELDS = ["rules", "fleet", "seed", "level", "rated", "challenge"] as const;

export function puzzleSettings(name: string, input: PuzzleInput, now: number): Result<Settings> {
  const { preset = "classic", opponent = "none", day = dayAt(now) } = input;
  const field = REFUSED_FIELDS.find((each) => input[each] !== undefined && input[each] !== false);
  if (field) return misfit(field, "cannot be used with a puzzle, which is the same solo game for everyone");
  if (opponent !== "none") return misfit("opponent", `must be "none" in a puzzle, which is a solo game`);
  if (!PUZZLE_PRESETS.includes(preset))
    return misfit("preset", `cannot be "${preset}" in a puzzle, since it gives help`);
  if (!openDays(now).includes(day))
    return misfit("day", `must be today somewhere in the world: ${openDays(now).join(" or ")}`);
  const settings = draftSettings({ ...input, opponent });
  return settings.ok
    ? accept({ ...settings.value, puzzle: { name, day, closesAt: formatTime(closeOf(day)) } })
    : settings;
}

export function rulesOfPuzzle(preset: PresetName): Rules {
  const settings = draftSettings({ preset, opponent: "none" });
  if (!settings.ok) throw new Error(settings.detail);
  return settings.value.rules;
}

function misfit(field: keyof PuzzleInput, fault: string): Refusal {
  return refuse("invalid_request", `"${field}" ${fault}.`, field);
}
