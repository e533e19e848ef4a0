import { countBerths } from "./berth.ts";
import type { Size } from "./cell.ts";
import { packFleet } from "./packing.ts";
import { PRESETS, type PresetName } from "./presets.ts";
import { accept, type Result, refuse } from "./result.ts";
import {
  type Level,
  MAX_SHIPS,
  MAX_SIDE,
  MIN_SIDE,
  type Opponent,
  type Rules,
  type RulesInput,
  type ShipsInput,
  spellOutShips,
} from "./rules.ts";
import type { SeatIndex } from "./seat.ts";
import { looseKey, quote } from "./text.ts";

/** Everything that is fixed when a game is created. */
export interface Settings {
  readonly preset: PresetName;
  readonly rules: Rules;
  readonly opponent: Opponent;
  readonly level: Level | null;
  readonly first: SeatIndex;
  /** A secret: it gives away the computer's fleet. */
  readonly seed: string | null;
  /** How long the first player waits for a second before the game ends as `unmatched`. */
  readonly waitSeconds: number | null;
}

export interface SettingsInput {
  readonly preset?: PresetName;
  readonly rules?: RulesInput;
  readonly opponent?: Opponent;
  readonly level?: Level | null;
  readonly first?: SeatIndex;
  readonly seed?: string | number | null;
}

const QUICK_MATCH_SECONDS = 60;

/**
 * Fills in a preset's defaults and checks that the parts go together.
 * @example resolveSettings({ preset: "duel", rules: { rows: 6, ships: 4 } });
 */
export function resolveSettings(input: SettingsInput): Result<Settings> {
  const preset = PRESETS[input.preset ?? "classic"];
  const { opponent = preset.opponent, first = 0 } = input;
  const seed = input.seed?.toString() ?? null;
  if (input.level && opponent !== "computer") {
    return refuse("invalid_request", `"level" is for the computer, but the opponent is "${opponent}".`, "level");
  }
  if (seed !== null && opponent === "human") {
    return refuse(
      "invalid_request",
      `"seed" would make a person's fleet predictable. Leave it out against a human.`,
      "seed",
    );
  }
  if (first === 1 && opponent === "none") {
    return refuse("invalid_request", `"first" must be 0 in a solo game, where seat 1 never fires.`, "first");
  }

  const outOfRange = faultInSizes({ ...preset.rules, ...input.rules });
  if (outOfRange) return refuse("invalid_rules", outOfRange, "rules");
  const rules = { ...preset.rules, ...input.rules, ships: spellOutShips(input.rules?.ships ?? preset.rules.ships) };
  const fault = faultInPairing(rules, opponent) ?? faultInFleet(rules);
  if (fault) return refuse("invalid_rules", fault, "rules");
  const level = opponent === "computer" ? (input.level ?? preset.level ?? "medium") : null;
  return accept({ preset: preset.name, rules, opponent, level, first, seed, waitSeconds: null });
}

export function quickMatchSettings(preset: PresetName): Result<Settings> {
  if (PRESETS[preset].opponent === "none") {
    return refuse("invalid_request", `"${preset}" is a solo game, so there is nobody to be matched with.`, "preset");
  }
  const settings = resolveSettings({ preset, opponent: "human", rules: { turnSeconds: QUICK_MATCH_SECONDS } });
  return settings.ok ? accept({ ...settings.value, waitSeconds: QUICK_MATCH_SECONDS }) : settings;
}

export function rematchSettings(settings: Settings): Settings {
  const first = settings.opponent === "none" || settings.first === 1 ? 0 : 1;
  return { ...settings, first, seed: null, waitSeconds: null };
}

/** The search for a layout is bounded only within these. */
function faultInSizes({ rows, cols, ships }: Size & { readonly ships: ShipsInput }): string | null {
  const isWithin = (value: number, min: number, max: number): boolean =>
    Number.isInteger(value) && value >= min && value <= max;
  if (![rows, cols].every((side) => isWithin(side, MIN_SIDE, MAX_SIDE)))
    return `A board has ${MIN_SIDE} to ${MAX_SIDE} rows and columns.`;
  if (!isWithin(typeof ships === "number" ? ships : ships.length, 1, MAX_SHIPS))
    return `A fleet has 1 to ${MAX_SHIPS} ships.`;
  return spellOutShips(ships).every(({ size }) => isWithin(size, 1, MAX_SIDE))
    ? null
    : `A ship has 1 to ${MAX_SIDE} cells.`;
}

function faultInPairing(rules: Rules, opponent: Opponent): string | null {
  if (opponent === "none") {
    return rules.turn === "alternate" ? null : `"turn": "${rules.turn}" needs an opponent. Solo games use "alternate".`;
  }
  const soloOnly = (rule: string): string => `${rule} is for solo games, but the opponent is "${opponent}".`;
  if (rules.repeats === "miss") return soloOnly(`"repeats": "miss"`);
  if (rules.shotLimit !== null) return soloOnly(`"shotLimit"`);
  if (rules.partialFleet) return soloOnly(`"partialFleet"`);
  if (opponent === "human" && (rules.cheat || rules.hints)) {
    return `"${rules.cheat ? "cheat" : "hints"}" cannot be allowed against a human.`;
  }
  return null;
}

function faultInFleet(rules: Rules): string | null {
  const board = `${rules.rows}×${rules.cols} board`;
  const names = new Map<string, string>();
  for (const { name, size } of rules.ships) {
    const twin = names.get(looseKey(name));
    if (twin !== undefined) return `The ship names ${quote(twin)} and ${quote(name)} match each other. Rename one.`;
    names.set(looseKey(name), name);
    if (countBerths(size, rules) === 0) return `${name}, of size ${size}, does not fit on a ${board}.`;
  }
  const covered = rules.ships.reduce((sum, ship) => sum + ship.size, 0);
  const allowed = Math.floor((rules.rows * rules.cols) / 2);
  if (covered > allowed) return `The ships cover ${covered} cells, and at most ${allowed} fit: half of a ${board}.`;
  return packFleet(rules) ? null : `No layout was found for these ships on a ${board}. Use fewer or a larger board.`;
}
