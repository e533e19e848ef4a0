// What `arena`, `check` and `bot` share: the options that are about a bot, and getting bots ready to run.
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { isWithin, statOf } from "../../arena/hand-ins/files.ts";
import { type BotSpec, pathsOf } from "../../arena/programs/bot-spec.ts";
import { type Bot, buildBots, isBuildFailure } from "../../arena/programs/build.ts";
import { describeChoice, explainBuild, formatExplanation } from "../../arena/programs/explanation.ts";
import { isSource } from "../../arena/programs/languages.ts";
import type { SandboxOptions } from "../../arena/sandbox/sandbox.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { RulesInput } from "../../domain/rules/rules.ts";
import {
  forbid,
  PRESETS_HELP,
  parsePreset,
  parseRulesOption,
  RULES_HELP,
  UsageError,
  usable,
  wholeNumber,
} from "../arguments.ts";
import { stopSignal } from "../signals.ts";

export const BOT_HELP = `
A BOT is one of:
  easy, medium, hard, expert   The computer
  ada.py, bo.js, cy.sh, ./di   That file, run by Python, by Node, by sh or by itself
  ed.c, fay.java, gus.rs       That file, built first. Also .cpp and .go
  submissions/ann, bob.zip     The program in that folder or zip: its run, bot or main file, or its only one
  "java -jar ed.jar"           That command
  ed="java -jar ed.jar"        The same, under the name ed
`;

export const MOVE_MS_OPTION = new Option("--move-ms <N>", "The time for an answer")
  .argParser(wholeNumber("--move-ms", 1, 3_600_000))
  .default(1000);

export const RETRIES_OPTION = new Option(
  "--retries <N>",
  "Ask again for an answer that is refused, up to N times a move",
)
  .argParser(wholeNumber("--retries", 0, 10))
  .default(0);

export const LOG_OPTION = new Option("--log <FILE>", "Save every request, answer and line of standard error");

/** The options that `arena` and `check` share. */
export interface GameFlags {
  readonly preset: PresetName;
  readonly rules?: RulesInput;
  readonly moveMs: number;
  readonly retries: number;
  readonly memoryMb?: number;
  readonly trust?: true;
  readonly json?: true;
}

const DEFAULT_MEMORY_MB = 1024;

/** Adds a command with the options that `arena` and `check` share. */
export function gameCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .option("--preset <PRESET>", "The game to play", parsePreset, "classic")
    .option("--rules <JSON>", RULES_HELP, parseRulesOption)
    .addOption(MOVE_MS_OPTION)
    .addOption(RETRIES_OPTION)
    .option(
      "--memory-mb <N>",
      `The memory for a bot in a sandbox (default: ${DEFAULT_MEMORY_MB})`,
      wholeNumber("--memory-mb", 64, 1_000_000),
    )
    .option("--trust", "Use no sandbox. Without it, folders, zips and several programs run in one")
    .option("--json", "Print only JSON")
    .addHelpText("after", BOT_HELP + PRESETS_HELP);
}

/** The same options as they are typed, for a bot's author to try it as it was run. */
export function formatGameFlags({ preset, rules, moveMs, retries, memoryMb, trust }: GameFlags): string {
  const quotedRules = rules && `'${JSON.stringify(rules).replaceAll("'", "\\u0027")}'`;
  const values = { preset, rules: quotedRules, "move-ms": moveMs, retries, "memory-mb": memoryMb };
  const given = Object.entries(values).flatMap(([option, value]) => (value ? `--${option} ${value}` : []));
  return [...given, ...(trust ? ["--trust"] : [])].join(" ");
}

/** `files` are those that the run reads or writes, beside the bots' own. */
export function sandboxingOf(
  flags: GameFlags,
  specs: readonly BotSpec[],
  files: readonly string[] = [],
): SandboxOptions | undefined {
  if (flags.trust) {
    forbid(flags, "--trust, since only a sandbox has limits", "memoryMb");
    return undefined;
  }
  const handIns = specs.filter(({ source }) => source.type !== "command");
  return { memoryMb: flags.memoryMb ?? DEFAULT_MEMORY_MB, secrets: [...files, ...handIns.flatMap(pathsOf)] };
}

/** For work that leaves nothing to print at Ctrl-C. Exiting ends the compilers and bots, and removes what was built. */
export async function unlessStopped<Value extends object>(work: Promise<Value>): Promise<Value> {
  const outcome = await Promise.race([work, stopSignal()]);
  return typeof outcome === "number" ? process.exit(outcome) : outcome;
}

export async function build(specs: readonly BotSpec[], jobs = 1, sandboxing?: SandboxOptions): Promise<Bot[]> {
  const bots = usable(await unlessStopped(buildBots(specs, jobs, sandboxing)));
  for (const choice of bots.map(describeChoice)) if (choice) console.error(escapeUnprintable(choice));
  return bots;
}

/** With no other bot to play on, one that cannot start is bad usage. */
export function requireRunnable(bot: Bot): void {
  if (!isBuildFailure(bot.runs)) return;
  console.error(`${formatExplanation(explainBuild(bot, bot.runs))}\n`);
  throw new UsageError(`${bot.name} cannot be run.`);
}

/** A slip such as `--log ada.py` would empty somebody's work. `outputs` are the paths by their options' names. */
export function checkOutputs(
  outputs: Readonly<Record<string, string | undefined>>,
  bots: readonly BotSpec[],
  ...inputs: string[]
): void {
  const used = [...inputs, ...bots.flatMap(pathsOf)].map((path) => resolve(path));
  const isSourceOfBot = (path: string): boolean =>
    isSource(path) && statOf(path) !== undefined && used.some((folder) => isWithin(path, folder));
  for (const [option, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    if (used.includes(resolve(path)) || isSourceOfBot(resolve(path)))
      throw new UsageError(`--${option} would overwrite ${path}, which this run also uses.`);
    used.push(resolve(path));
  }
}
