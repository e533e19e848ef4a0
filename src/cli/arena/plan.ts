// Turns the arena's command line into what is to be played, or says what is wrong with it before any game.
import { randomBytes } from "node:crypto";
import type { ArenaOptions } from "../../arena/arena.ts";
import { parseFleetFile } from "../../arena/fleet-file.ts";
import { FLEET_KINDS, fleetsOfKind } from "../../arena/fleets.ts";
import { type ClassList, parseClassList } from "../../arena/hand-ins/class-list.ts";
import { quote } from "../../domain/format/text.ts";
import { matchName } from "../../domain/input/names.ts";
import { PRESETS } from "../../domain/rules/presets.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { resolveSettings, type Settings } from "../../domain/rules/settings.ts";
import { randomFrom } from "../../platform/secrets.ts";
import { forbid, UsageError, usable } from "../arguments.ts";
import { readText } from "../files.ts";
import { checkOutputs, type GameFlags } from "./bots.ts";

export interface ArenaFlags extends GameFlags {
  readonly measure?: true;
  readonly games?: number;
  readonly fleets?: string;
  readonly seed?: string;
  readonly jobs: number;
  readonly csv?: string;
  readonly feedback?: string;
  readonly records?: string;
  readonly report?: string;
  readonly log?: string;
}

export type Plan = ClassList & Pick<ArenaOptions, "settings" | "games" | "targets" | "seed">;

export function planOf(names: readonly string[], flags: ArenaFlags): Plan {
  const { preset, seed = randomBytes(4).toString("hex"), records, report, csv, log, fleets } = flags;
  const { specs, warnings } = usable(parseClassList(names, flags.feedback));
  if (specs.length === 0) throw new UsageError(`None of these is a bot. ${warnings.join(" ")}`.trim());
  checkOutputs({ records, report, csv, log }, specs, ...(fleets === undefined ? [] : [fleets]));
  if (flags.measure || specs.length === 1) {
    const settings = arenaSettings(flags, true);
    return { specs, warnings, settings, seed, ...targetsOf(flags, settings.rules, seed) };
  }

  const { games = 100 } = flags;
  forbid(flags, "a round robin, where bots place their own. Add --measure", "fleets");
  if (PRESETS[preset].opponent === "none")
    throw new UsageError(`${preset} is a solo preset, so bots can only be measured on it. Add --measure.`);
  if (games % 2 !== 0)
    throw new UsageError(`--games must be even, so that each bot fires first equally often, not ${games}.`);
  return { specs, warnings, settings: arenaSettings(flags, false), seed, games };
}

/** A rule that the arena sets itself, with its value and the reason. */
type FixedRule = readonly [rule: keyof Rules, value: unknown, reason: string];

const ALWAYS_FIXED: readonly FixedRule[] = [
  ["turnSeconds", null, "the time for an answer is set by --move-ms"],
  ["hints", false, "a bot has no way to ask for a hint"],
  ["cheat", false, "a bot has no way to ask to cheat"],
];
const FIXED_IN_MEASURING: readonly FixedRule[] = [
  ["repeats", "refuse", "a measured bot must sink the fleet in at most one shot at each cell"],
  ["shotLimit", null, "a measured bot plays on until the fleet is sunk"],
];

/** A preset's own values give way to the fixed rules, but a value in `--rules` is never dropped in silence. */
export function arenaSettings({ preset, rules }: Pick<ArenaFlags, "preset" | "rules">, isMeasured: boolean): Settings {
  const fixed = isMeasured ? [...ALWAYS_FIXED, ...FIXED_IN_MEASURING] : ALWAYS_FIXED;
  const values = Object.fromEntries(fixed.map(([rule, value]) => [rule, value]));
  const opponent = isMeasured ? "none" : "human";
  const settings = usable(resolveSettings({ preset, opponent, rules: { ...values, ...rules } }), "--rules: ");
  for (const [rule, value, reason] of fixed) {
    const given = settings.rules[rule];
    if (given !== value) throw new UsageError(`--rules cannot set "${rule}" to ${quote(given)} here, since ${reason}.`);
  }
  return settings;
}

function targetsOf(
  { fleets = "uniform", games }: ArenaFlags,
  rules: Rules,
  seed: string,
): Pick<Plan, "games" | "targets"> {
  const kind = matchName(fleets, FLEET_KINDS);
  if (kind) {
    const draw = usable(fleetsOfKind(kind, rules), `--fleets ${kind}: `);
    return { games: games ?? 1000, targets: (nth) => draw(randomFrom(seed, `target ${nth}`)) };
  }
  const text = readText(`--fleets takes ${FLEET_KINDS.join(", ")} or a file, and`, fleets);
  const listed = usable(parseFleetFile(text, rules), `--fleets ${fleets}, `);
  if (games !== undefined && games > listed.length)
    throw new UsageError(`--games is ${games}, but ${fleets} has ${listed.length} fleets, and each is played once.`);
  return { games: games ?? listed.length, targets: (nth) => listed[nth] };
}
