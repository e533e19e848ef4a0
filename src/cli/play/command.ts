import type { Command } from "commander";
import { DAILY, PUZZLE_NAME } from "../../competition/puzzle.ts";
import type { FleetInput } from "../../domain/fleet/fleet.ts";
import { quote } from "../../domain/format/text.ts";
import { LEVELS, MAX_TURN_SECONDS } from "../../domain/rules/rules.ts";
import { parseHandle } from "../account/sign-in.ts";
import {
  oneOf,
  PRESETS_HELP,
  parseRulesOption,
  parseServer,
  RULES_HELP,
  UsageError,
  wholeNumber,
} from "../arguments.ts";
import { type GameLink, OPPONENTS, type PlayFlags, parseGameLink, playOptions } from "./options.ts";
import { play, watch } from "./play.ts";

export function addPlay(program: Command): void {
  program
    .command("play")
    .usage("[PRESET] [options]")
    .summary("Play a game in this terminal")
    .description("Plays a game in this terminal. Without --url, it starts a private server of its own.")
    .argument("[PRESET...]")
    .option("--preset <PRESET>", "The same as PRESET")
    .option(
      "--opponent <WHO>",
      "computer, @HANDLE (a challenge), friend (prints an invite), match (whoever comes next), hotseat (two people at this keyboard) or none. Default: the preset's",
      (input) =>
        input.trim().startsWith("@")
          ? `@${parseHandle(input)}`
          : oneOf("--opponent, unless it is @HANDLE,", OPPONENTS)(input),
    )
    .option(
      "--puzzle [NAME]",
      `Today's puzzle, in which everyone on the server hunts the same fleet. Default name: ${DAILY}`,
      parsePuzzleName,
    )
    .option("--rated", "Play for a rating, under the handle that you logged in with")
    .option("--anonymous", "Play without your handle, though you are logged in")
    .option("--join <LINK>", "Join a friend's game from their invite link")
    .option("--hall", "Pick a game that waits in the server's hall, or list your own there")
    .option("--level <LEVEL>", "easy, medium, hard or expert", oneOf("--level", LEVELS))
    .option("--pool <NAME>", "Be matched only with those who name the same pool")
    .option("--name <NAME>", "Your name, instead of being asked")
    .option("--random", "Place the ships at random, instead of being asked")
    .option("--place", "Place the ships by hand, even those that you will hunt in a solo game")
    .option("--fleet <JSON>", `The whole fleet, as in '{"Carrier": "A1 down", …}'`, parseFleetOption)
    .option("--hints", "Allow the hint command")
    .option("--cheat", "Allow the cheat command")
    .option("--rules <JSON>", RULES_HELP, parseRulesOption)
    .option("--first <SEAT>", "Who fires first: 0 (you), 1 or random", parseFirst)
    .option("--wait <SECONDS>", "Give up if no friend has joined by then", wholeNumber("--wait", 1, MAX_TURN_SECONDS))
    .option("--seed <SEED>", "Repeat a game against the computer, or a solo one")
    .option("--url <URL>", "The server to play on", parseServer)
    .addHelpText("after", PRESETS_HELP)
    .action((words: string[], flags: PlayFlags) => play(playOptions(words, flags)));
}

export function addWatch(program: Command): void {
  program
    .command("watch")
    .summary("Watch a game, or see how it went")
    .description("Shows a game shot by shot until it ends.")
    .argument("<LINK>", "A link to the game, or its id together with --url")
    .option("--url <URL>", "The server, if the link is to another site's page", parseServer)
    .action((input: string, { url }: { url?: string }) => watch(linkToWatch(input.trim(), url)));
}

function linkToWatch(input: string, url: string | undefined): GameLink {
  const isId = /^[0-9a-f]{64}$/.test(input);
  if (isId && url) return { url, id: input };
  const link = isId ? undefined : parseGameLink("watch", input);
  if (link) return { id: link.id, url: url ?? link.url };
  throw new UsageError("watch takes a game's whole link in quotes, or its id together with --url.");
}

function parsePuzzleName(input: string): string {
  if (PUZZLE_NAME.test(input.trim())) return input.trim().toLowerCase();
  throw new UsageError(`A puzzle's name is 1 to 40 of a-z, 0-9, _ and -, not ${quote(input)}.`);
}

function parseFirst(input: string): PlayFlags["first"] {
  return ({ 0: 0, 1: 1, random: "random" } as const)[oneOf("--first", ["0", "1", "random"])(input)];
}

/** Only its JSON is checked here. It is checked against the rules once they are known. */
function parseFleetOption(json: string): FleetInput {
  try {
    return JSON.parse(json);
  } catch {
    throw new UsageError(`--fleet takes JSON, as in '{"Carrier": "A1 down"}'.`);
  }
}
