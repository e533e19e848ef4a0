#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { escapeUnprintable } from "../domain/format/text.ts";
import { VERSION } from "../protocol/generated.ts";
import { UsageError } from "./arguments.ts";

/** Each command's code is loaded only when it is wanted, so that none waits for another's libraries. */
const COMMANDS: Readonly<Record<string, () => Promise<(program: Command) => void>>> = {
  play: async () => (await import("./play/command.ts")).addPlay,
  watch: async () => (await import("./play/command.ts")).addWatch,
  login: async () => (await import("./account/command.ts")).addLogin,
  games: async () => (await import("./account/command.ts")).addGames,
  check: async () => (await import("./check/command.ts")).addCheck,
  arena: async () => (await import("./arena/command.ts")).addArena,
  bot: async () => (await import("./runner/command.ts")).addBot,
  tournament: async () => (await import("./tournament/command.ts")).addTournament,
  mcp: async () => (await import("./mcp/command.ts")).addMcp,
  serve: async () => (await import("./serve/command.ts")).addServe,
  backup: async () => (await import("./backup/command.ts")).addBackup,
  restore: async () => (await import("./backup/command.ts")).addRestore,
};

const program = new Command("battleship")
  .description("Play Battleship, write bots for it, and host it.")
  .version(VERSION, "-v, --version", "Print the version")
  .helpOption("-h, --help", "Print this help")
  .helpCommand("help [command]", "Print a command's help")
  .configureOutput({ outputError: () => {} })
  .exitOverride();

/** Input and sockets may still be open, so the process is ended, once its output has drained. */
function exit(): void {
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

async function fail(error: Error): Promise<void> {
  const isUsage = error instanceof UsageError || error instanceof CommanderError;
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = isUsage ? 2 : 1;
  // Commander has printed the help, for a command that needs a subcommand.
  if (error instanceof CommanderError && error.code === "commander.help") return;
  console.error(`battleship: ${escapeUnprintable(error.message.replace(/^error: /, "").replaceAll("\n", " "))}`);
  const advice = (await import("./proxy.ts")).adviceOnProxy(error);
  if (advice) console.error(escapeUnprintable(advice));
  const command = program.commands.find((each) => each.name() === process.argv[2]);
  if (isUsage) console.error(`Try battleship ${command ? `${command.name()} ` : ""}--help.`);
}

// A reader that has seen enough, like `head`, is no error.
process.stdout.on("error", () => process.exit(0));

const args = process.argv.slice(2);
const wanted = Object.hasOwn(COMMANDS, args[0]) ? [COMMANDS[args[0]]] : Object.values(COMMANDS);
for (const load of wanted) (await load())(program);
program
  .parseAsync(args.length > 0 ? args : ["--help"], { from: "user" })
  .catch(fail)
  .finally(exit);
