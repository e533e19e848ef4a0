// What `arena`, `check` and `bot` share: the options that are about a bot, and getting bots ready to run.
import { resolve } from "node:path";
import { type Command, Option } from "commander";
import { type BotSpec, filesOf } from "../../arena/programs/bot-spec.ts";
import { type Bot, buildBots, isBuildFailure } from "../../arena/programs/build.ts";
import { explainBuild, formatExplanation } from "../../arena/programs/explanation.ts";
import {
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
  submissions/ann              That folder's run, bot or main file, or its only source file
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

/** Adds a command with the options that `arena` and `check` share. */
export function gameCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .option("--preset <PRESET>", "The game to play", parsePreset, "classic")
    .option("--rules <JSON>", RULES_HELP, parseRulesOption)
    .addOption(MOVE_MS_OPTION)
    .option("--json", "Print only JSON")
    .addHelpText("after", BOT_HELP + PRESETS_HELP);
}

/** For work that leaves nothing to print at Ctrl-C. Exiting ends the compilers and bots, and removes what was built. */
export async function unlessStopped<Value extends object>(work: Promise<Value>): Promise<Value> {
  const outcome = await Promise.race([work, stopSignal()]);
  return typeof outcome === "number" ? process.exit(outcome) : outcome;
}

export async function build(specs: readonly BotSpec[], jobs = 1): Promise<Bot[]> {
  return usable(await unlessStopped(buildBots(specs, jobs)));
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
  const used = [...inputs, ...bots.flatMap(filesOf)].map((path) => resolve(path));
  for (const [option, path] of Object.entries(outputs)) {
    if (path === undefined) continue;
    if (used.includes(resolve(path)))
      throw new UsageError(`--${option} would overwrite ${path}, which this run also uses.`);
    used.push(resolve(path));
  }
}
