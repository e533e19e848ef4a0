import { quote } from "../format/text.ts";
import type { SeatIndex } from "../game/seat.ts";
import { isRecord, isWithin } from "../input/guards.ts";
import { matchName } from "../input/names.ts";
import type { Random } from "../random.ts";
import { accept, type Refusal, type Result, refuse } from "../result.ts";
import { faultInCombination, faultInRules } from "./check-rules.ts";
import { parseRules } from "./parse-rules.ts";
import { PRESET_NAMES, PRESETS, type PresetName } from "./presets.ts";
import {
  isSlow,
  LEVELS,
  type Level,
  MAX_TURN_SECONDS,
  OPPONENTS,
  type Opponent,
  type Rules,
  type RulesInput,
  type StoredRules,
  TURN_RULES,
  withRuleDefaults,
} from "./rules.ts";

/** The daily puzzle that a solo game is an attempt at. */
export interface GamePuzzle {
  readonly name: string;
  /** `YYYY-MM-DD`. */
  readonly day: string;
  /** ISO 8601. Until then the fleet stays hidden from whoever has not sunk it. */
  readonly closesAt: string;
}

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
  /** The game that this one is a rematch of. */
  readonly previous: string | null;
  readonly rated: boolean;
  /** Whether it is in the hall, where anyone may take its seat. */
  readonly listed: boolean;
  /** The handle of the only player who may join. */
  readonly challenge: string | null;
  readonly tournament: string | null;
  readonly puzzle: GamePuzzle | null;
}

/** What a game means by a setting that its release did not store. */
const UNSTORED = {
  previous: null,
  rated: false,
  listed: false,
  challenge: null,
  tournament: null,
  puzzle: null,
} satisfies Partial<Settings>;

/** Settings as any release may have stored them. */
export type StoredSettings = Omit<Settings, keyof typeof UNSTORED | "rules"> &
  Partial<Omit<Settings, "rules">> & { readonly rules: StoredRules };

export function withDefaults(stored: StoredSettings): Settings {
  return { ...UNSTORED, ...stored, rules: withRuleDefaults(stored.rules) };
}

export interface SettingsInput {
  readonly preset?: PresetName;
  readonly rules?: RulesInput;
  readonly opponent?: Opponent;
  readonly level?: Level | null;
  readonly first?: SeatIndex | "random";
  readonly seed?: string | number | null;
  readonly waitSeconds?: number;
  readonly rated?: boolean;
  readonly listed?: boolean;
}

/** For games between strangers: the time for a move unless it is given, and the least time to wait for one. */
export const USUAL_SECONDS = 60;

/** How long a game waits for somebody who has yet to see it, if its clock is under an hour. */
const WAIT_TO_BE_SEEN_SECONDS = 600;

/**
 * Fills in a preset's defaults and checks that the parts go together. `random` is needed only to draw who is first.
 * @example resolveSettings({ preset: "duel", rules: { rows: 6, ships: 4 } });
 */
export function resolveSettings(input: SettingsInput, random?: Random): Result<Settings> {
  const settings = draftSettings(input, random);
  return (settings.ok && checkFleetFits(settings.value.rules)) || settings;
}

/** This searches for a layout, which on a crowded board takes longer than Cloudflare lets the front Worker run. */
export function checkFleetFits(rules: Rules): Refusal | null {
  const fault = faultInRules(rules);
  return fault ? refuse("invalid_rules", fault, "rules") : null;
}

/** All of `resolveSettings` but `checkFleetFits`. */
export function draftSettings(input: SettingsInput, random?: Random): Result<Settings> {
  const misspelt = checkSpelling(input);
  if (misspelt) return misspelt;
  const preset = PRESETS[matchName(input.preset, PRESET_NAMES) ?? "classic"];
  const opponent = matchName(input.opponent, OPPONENTS) ?? preset.opponent;
  const rated = input.rated ?? false;
  const misfit = (rated ? checkRated(input, preset.name, opponent) : null) ?? checkOpponent(input, opponent);
  if (misfit) return misfit;

  const turn = matchName(input.rules?.turn, TURN_RULES) ?? (opponent === "none" ? "alternate" : preset.rules.turn);
  const base = { ...withTurn(preset.rules, turn), turnSeconds: rated ? USUAL_SECONDS : null };
  const parsed = parseRules(input.rules ?? {}, base);
  if (!parsed.ok) return parsed;
  const rules = parsed.value;
  const fault = faultInPairing(rules, opponent) ?? faultInCombination(rules);
  if (fault) return refuse("invalid_rules", fault, "rules");
  const listed = input.listed ?? false;
  if (listed && rules.turnSeconds === null)
    return misfitting(
      "listed",
      `needs a clock, so give "turnSeconds" in the rules, or a stranger could stall for ever`,
    );

  const isDrawn = opponent !== "none" && (rated || matchName(input.first, ["random"]));
  if (isDrawn && !random) return misfitting("first", "is to be drawn, so pass a source of chance as well");
  return accept({
    ...UNSTORED,
    preset: preset.name,
    rules,
    opponent,
    level: opponent === "computer" ? (matchName(input.level, LEVELS) ?? preset.level ?? "medium") : null,
    first: input.first === 1 || (isDrawn && random && random() < 0.5) ? 1 : 0,
    seed: input.seed?.toString() ?? null,
    waitSeconds: input.waitSeconds ?? (listed ? waitToBeSeen(rules) : ratedWait({ rated, opponent, rules })),
    rated,
    listed,
  });
}

/** A preset's own rules for salvos give way when its turn does. */
function withTurn(rules: Rules, turn: Rules["turn"]): Rules {
  if (turn === rules.turn) return rules;
  return { ...rules, turn, salvoSize: null, report: "shot", ships: rules.ships.map(({ shots, ...ship }) => ship) };
}

/** For two people who did not choose each other, as in a quick match or a tournament. They always have a clock. */
export function pairedSettings(
  { preset = "classic", rules, rated }: Pick<SettingsInput, "preset" | "rules" | "rated">,
  random?: Random,
  resolve: typeof resolveSettings = resolveSettings,
): Result<Settings> {
  if (PRESETS[preset].opponent === "none") {
    return refuse("invalid_request", `"${preset}" is a solo game, so there is nobody to be matched with.`, "preset");
  }
  if (rules?.turnSeconds === null) {
    return refuse("invalid_rules", `"turnSeconds" cannot be null here, or an absent player would never lose.`, "rules");
  }
  const clocked = { ...rules, turnSeconds: rules?.turnSeconds ?? USUAL_SECONDS };
  return resolve({ preset, opponent: "human", rules: clocked, rated, waitSeconds: USUAL_SECONDS }, random);
}

/** The same game with the other seat first. A seed, a listing, a challenge and a tournament are not carried over. */
export function rematchSettings(
  { preset, rules, opponent, level, first, rated }: Settings,
  previous: string,
): Settings {
  return {
    ...UNSTORED,
    preset,
    rules,
    opponent,
    level,
    first: opponent === "none" || first === 1 ? 0 : 1,
    seed: null,
    waitSeconds: ratedWait({ rated, opponent, rules }),
    previous,
    rated,
  };
}

/** How long a listed game or a rated challenge waits. */
export function waitToBeSeen(rules: Rules): number {
  return isSlow(rules) ? MAX_TURN_SECONDS : WAIT_TO_BE_SEEN_SECONDS;
}

/** A rated offer lapses, or it could be taken up long after its maker has gone, and won on time. */
function ratedWait({ rated, opponent, rules }: Pick<Settings, "rated" | "opponent" | "rules">): number | null {
  return rated && opponent === "human" ? Math.max(USUAL_SECONDS, rules.turnSeconds ?? 0) : null;
}

/** A program in JavaScript can pass anything. */
function checkSpelling(input: SettingsInput): Refusal | null {
  if (!isRecord(input as unknown))
    return refuse("invalid_request", `The settings must be an object, not ${quote(input)}.`);
  const among = (value: unknown, names: readonly string[]): [boolean, string] => [
    matchName(value, names) !== undefined,
    `one of ${names.join(", ")}`,
  ];
  const { preset, opponent, level, first, seed, waitSeconds, rated, listed } = input;
  const checks: [keyof SettingsInput, boolean, string][] = [
    ["preset", ...among(preset, PRESET_NAMES)],
    ["opponent", ...among(opponent, OPPONENTS)],
    ["level", ...among(level, LEVELS)],
    ["first", isWithin(first, 0, 1) || among(first, ["random"])[0], `0, 1 or "random"`],
    ["seed", typeof seed === "string" || Number.isSafeInteger(seed), "a string or an integer"],
    ["waitSeconds", isWithin(waitSeconds, 1, MAX_TURN_SECONDS), `a whole number from 1 to ${MAX_TURN_SECONDS}`],
    ["rated", typeof rated === "boolean", "true or false"],
    ["listed", typeof listed === "boolean", "true or false"],
  ];
  const failed = checks.find(([field, passes]) => !passes && isGiven(input[field]));
  return failed ? misfitting(failed[0], `must be ${failed[2]}, not ${quote(input[failed[0]])}`) : null;
}

function checkOpponent({ level, seed, first, waitSeconds, listed }: SettingsInput, opponent: Opponent): Refusal | null {
  if (level && opponent !== "computer")
    return misfitting("level", `is for the computer, but the opponent is "${opponent}"`);
  if (isGiven(seed) && opponent === "human")
    return misfitting("seed", "would make a person's fleet predictable. Leave it out against a human");
  if (first === 1 && opponent === "none")
    return misfitting("first", "must be 0 in a solo game, where seat 1 never fires");
  if ((waitSeconds || listed) && opponent !== "human")
    return misfitting(listed ? "listed" : "waitSeconds", `is for a human opponent, but the opponent is "${opponent}"`);
  return null;
}

/** Ratings compare only like with like, so a rated game is its preset as it stands. */
function checkRated({ seed, first, rules }: SettingsInput, preset: PresetName, opponent: Opponent): Refusal | null {
  if (PRESETS[preset].opponent === "none" || opponent === "none")
    return misfitting("rated", "needs a preset for two and an opponent");
  if (isGiven(seed)) return misfitting("seed", "cannot be used in a rated game");
  if (isGiven(first)) return misfitting("first", "is drawn in a rated game, so leave it out");
  const changed = Object.entries(rules ?? {}).find(([rule, value]) => rule !== "turnSeconds" && value !== undefined);
  if (changed) return misfitting("rules", `may hold only "turnSeconds" in a rated game, not ${quote(changed[0])}`);
  if (rules?.turnSeconds !== null) return null;
  return refuse("invalid_rules", `"turnSeconds" cannot be null in a rated game.`, "rules");
}

function faultInPairing(rules: Rules, opponent: Opponent): string | null {
  if (opponent === "none") {
    if (rules.lastRound) return `"lastRound" needs an opponent, but "opponent" is "none".`;
    return rules.turn === "alternate" ? null : `"turn": "${rules.turn}" needs an opponent. Solo games use "alternate".`;
  }
  const soloOnly = (rule: string): string => `${rule} is for solo games, but the opponent is "${opponent}".`;
  if (rules.repeats === "miss") return soloOnly(`"repeats": "miss"`);
  if (rules.partialFleet) return soloOnly(`"partialFleet"`);
  if (opponent === "human" && (rules.cheat || rules.hints)) {
    return `"${rules.cheat ? "cheat" : "hints"}" cannot be allowed against a human.`;
  }
  return null;
}

function isGiven(value: unknown): boolean {
  return value !== undefined && value !== null;
}

function misfitting(field: keyof SettingsInput, fault: string): Refusal {
  return refuse("invalid_request", `"${field}" ${fault}.`, field);
}
