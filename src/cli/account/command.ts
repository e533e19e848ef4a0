import type { Command } from "commander";
import type { MyGame } from "../../client/node.ts";
import { isOffer } from "../../client/player/my-games.ts";
import { looksLikeKey } from "../../competition/handles.ts";
import { quote } from "../../domain/format/text.ts";
import { dueFromYou, opponentOf } from "../../domain/game/viewing.ts";
import { parseServer, UsageError } from "../arguments.ts";
import { checkServer } from "../connect.ts";
import { resume } from "../play/play.ts";
import { formatTable } from "../table.ts";
import { Terminal } from "../terminal.ts";
import { configFolder, noteLogin, saveKey } from "./key-store.ts";
import { parseHandle, requireAccount, serverOf, signInOrRegister, signInWithKey } from "./sign-in.ts";

interface GamesFlags {
  readonly url?: string;
  readonly handle?: string;
  readonly decline?: true;
  readonly random?: true;
}

const SHOWN_ID = 6;
const NOW = {
  challenge: "Challenges you",
  rematch: "Offers a rematch",
  fire: "Your turn",
  place: "Place your fleet",
  theirs: "Their turn",
  waiting: "Waiting for them",
};

export function addLogin(program: Command): void {
  program
    .command("login")
    .summary("Claim a handle on a server, or enter its key")
    .description(
      "Claims a handle on a server, or takes the key of one that you have, and saves it for the other commands.",
    )
    .argument("[HANDLE]", "The handle to claim. Without it you are asked for a handle or a key")
    .option("--url <URL>", "The server. Default: the one last logged in to", parseServer)
    .action(login);
}

export function addGames(program: Command): void {
  program
    .command("games")
    .summary("List your unfinished games, or go back to one")
    .description("Lists your unfinished games. With GAME it goes back to that one, or accepts it if it is an offer.")
    .argument("[GAME]", "Its number in the list, or the start of its id")
    .option("--decline", "Decline the challenge or rematch, or withdraw your own")
    .option("--random", "Place the ships at random, instead of being asked")
    .option("--handle <NAME>", "Whose games. Default: whoever is logged in", parseHandle)
    .option("--url <URL>", "The server. Default: the one last logged in to", parseServer)
    .action(games);
}

async function login(given: string | undefined, flags: { readonly url?: string }): Promise<void> {
  const url = serverOf(flags.url);
  await checkServer(url);
  const answer = given ?? (await new Terminal().askSecret("A handle to claim, or the key that you have:"));
  // A key that was cut short in copying must not be claimed as a handle.
  const account = looksLikeKey(answer)
    ? { ...(await signInWithKey(url, answer)), isNew: false }
    : await signInOrRegister(url, parseHandle(answer), false);
  const { handle, key, isNew } = account;
  saveKey({ url, handle, key });
  noteLogin(url, handle);
  console.log(`You are ${handle} on ${url}. The key is saved in ${configFolder()}`);
  if (isNew) console.log(`Keep a copy. It signs you in elsewhere, and there is no password to fall back on:\n  ${key}`);
}

async function games(choice: string | undefined, flags: GamesFlags): Promise<void> {
  if (flags.decline && choice === undefined) throw new UsageError("--decline needs the number of a game.");
  const url = serverOf(flags.url);
  await checkServer(url);
  const account = await requireAccount(url, flags.handle);
  const { games: listed } = await account.me.games();
  if (choice === undefined) return console.log(formatList(listed, account.handle));
  const entry = chosen(listed, choice.trim().toLowerCase());
  if (!flags.decline) return resume(account, entry, flags.random);
  await account.me.decline(entry);
  console.log(isOffer(entry.game) ? "Declined." : "Withdrawn.");
}

function chosen(listed: readonly MyGame[], choice: string): MyGame {
  const matches =
    choice.length < 4
      ? listed.filter((_, index) => String(index + 1) === choice)
      : listed.filter(({ game }) => game.id.startsWith(choice));
  if (matches.length === 1) return matches[0];
  throw new UsageError(`${quote(choice)} is not one of your games. See them with battleship games.`);
}

function formatList(listed: readonly MyGame[], handle: string): string {
  if (listed.length === 0) return `${handle} has no unfinished games.`;
  const rows = listed.map(({ game }, index) => [
    `${index + 1}`,
    game.id.slice(0, SHOWN_ID),
    [game.preset, game.rated && "rated", game.tournament && "tournament", game.puzzle && `puzzle ${game.puzzle.name}`]
      .filter(Boolean)
      .join(", "),
    game.opponent === "none" ? "nobody" : (opponentOf(game, game.you ?? 1) ?? "whoever joins"),
    NOW[dueFromYou(game) ?? (game.status === "playing" ? "theirs" : "waiting")],
  ]);
  return `${formatTable([["#", "Id", "Game", "Against", "Now"], ...rows], 1, 2, 3, 4)}\n\nGo to one with: battleship games NUMBER`;
}
