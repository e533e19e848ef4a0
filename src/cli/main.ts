#!/usr/bin/env node
import { Command, CommanderError } from "commander";
import { escapeUnprintable } from "../domain/format/text.ts";
import { VERSION } from "../protocol/generated.ts";
import { addGames, addLogin } from "./account/command.ts";
import { addArena } from "./arena/command.ts";
import { UsageError } from "./arguments.ts";
import { addCheck } from "./check/command.ts";
import { addPlay, addWatch } from "./play/command.ts";
import { adviceOnProxy, useProxyFromEnvironment } from "./proxy.ts";
import { addBot } from "./runner/command.ts";
import { addServe } from "./serve/command.ts";
import { addTournament } from "./tournament/command.ts";

const program = new Command("battleship")
  .description("Play Battleship, write bots for it, and host it.")
  .version(VERSION, "-v, --version", "Print the version")
  .helpOption("-h, --help", "Print this help")
  .helpCommand("help [command]", "Print a command's help")
  .configureOutput({ outputError: () => {} })
  .exitOverride();
for (const add of [addPlay, addWatch, addLogin, addGames, addCheck, addArena, addBot, addTournament, addServe])
  add(program);

/** Input and sockets may still be open, so the process is ended, once its output has drained. */
function exit(): void {
  process.stdout.write("", () => process.stderr.write("", () => process.exit()));
}

function fail(error: Error): void {
  const isUsage = error instanceof UsageError || error instanceof CommanderError;
  if (error instanceof CommanderError && error.exitCode === 0) return;
  process.exitCode = isUsage ? 2 : 1;
  // Commander has printed the help, for a command that needs a subcommand.
  if (error instanceof CommanderError && error.code === "commander.help") return;
  console.error(`battleship: ${escapeUnprintable(error.message.replace(/^error: /, "").replaceAll("\n", " "))}`);
  const advice = adviceOnProxy(error);
  if (advice) console.error(escapeUnprintable(advice));
  const command = program.commands.find((each) => each.name() === process.argv[2]);
  if (isUsage) console.error(`Try battleship ${command ? `${command.name()} ` : ""}--help.`);
}

// A reader that has seen enough, like `head`, is no error.
process.stdout.on("error", () => process.exit(0));

const args = process.argv.slice(2);
program
  .hook("preAction", async (_, command) => {
    // The commands that reach a server are those that take its address.
    if (command.options.some(({ long }) => long === "--url")) await useProxyFromEnvironment();
  })
  .parseAsync(args.length > 0 ? args : ["--help"], { from: "user" })
  .catch(fail)
  .finally(exit);
