// Turns the arena's command line into what is to be played, or says what is wrong with it before any game.
import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import type { ArenaOptions } from "../../arena/arena.ts";
import { type BotSpec, parseBot, withDistinctNames } from "../../arena/bot-spec.ts";
import { FLEET_KINDS, fleetsOfKind, parseFleetLines } from "../../arena/fleets.ts";
import { matchName } from "../../domain/input/names.ts";
import { PRESETS, type PresetName } from "../../domain/rules/presets.ts";
import type { Rules, RulesInput } from "../../domain/rules/rules.ts";
import { resolveSettings } from "../../domain/rules/settings.ts";
import { randomFrom } from "../../platform/secrets.ts";
import { forbid, UsageError, usable } from "../arguments.ts";
import { readText } from "../files.ts";

export interface ArenaFlags {
  readonly preset: PresetName;
  readonly rules?: RulesInput;
  readonly measure?: true;
  readonly games?: number;
  readonly fleets?: string;
  readonly seed?: string;
  readonly moveMs: number;
  readonly jobs: number;
  readonly json?: true;
  readonly records?: string;
  readonly report?: string;
  readonly log?: string;
}

export type Plan = Pick<ArenaOptions, "bots" | "settings" | "games" | "targets" | "seed">;

/** The arena keeps the time itself, and a bot can ask for nothing. */
const PLAIN = { turnSeconds: null, hints: false, cheat: false } as const;
const MEASURED = { ...PLAIN, turn: "alternate", repeats: "refuse", shotLimit: null } as const;

export function planOf(names: readonly string[], flags: ArenaFlags): Plan {
  const { preset, seed = randomBytes(4).toString("hex") } = flags;
  const parsed = names.map((name) => usable(parseBot(name)));
  checkOutputs(parsed, flags);
  const bots = withDistinctNames(parsed);
  if (flags.measure || bots.length === 1) {
    const settings = usable(
      resolveSettings({ preset, opponent: "none", rules: { ...flags.rules, ...MEASURED } }),
      "--rules: ",
    );
    return { bots, settings, seed, ...targetsOf(flags, settings.rules, seed) };
  }

  const { games = 100 } = flags;
  forbid(flags, "a round robin, where bots place their own. Add --measure", "fleets");
  if (PRESETS[preset].opponent === "none")
    throw new UsageError(`${preset} is a solo preset, so bots can only be measured on it. Add --measure.`);
  if (games % 2 !== 0)
    throw new UsageError(`--games must be even, so that each bot fires first equally often, not ${games}.`);
  const settings = usable(
    resolveSettings({ preset, opponent: "human", rules: { ...flags.rules, ...PLAIN } }),
    "--rules: ",
  );
  return { bots, settings, seed, games };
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
  const listed = usable(parseFleetLines(text, rules), `--fleets ${fleets}, `);
  if (games !== undefined && games > listed.length)
    throw new UsageError(`--games is ${games}, but ${fleets} has ${listed.length} fleets, and each is played once.`);
  return { games: games ?? listed.length, targets: (nth) => listed[nth] };
}

/** A slip such as `--log ada.py` would empty somebody's work. */
function checkOutputs(bots: readonly BotSpec[], flags: ArenaFlags): void {
  const used = [flags.fleets, ...bots.map(({ file }) => file)].flatMap((path) => (path ? [resolve(path)] : []));
  for (const option of ["records", "report", "log"] as const) {
    const path = flags[option];
    if (path === undefined) continue;
    if (used.includes(resolve(path)))
      throw new UsageError(`--${option} would overwrite ${path}, which this run also uses.`);
    used.push(resolve(path));
  }
}
