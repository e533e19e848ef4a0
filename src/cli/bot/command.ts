import { setMaxListeners } from "node:events";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { parseBot } from "../../arena/bot-spec.ts";
import { killAllGroups } from "../../arena/process-group.ts";
import { MAX_FAULTS_IN_A_ROW } from "../../arena/process-pool.ts";
import { Battleship, type MyGame, type PlayerClient } from "../../client/node.ts";
import { isOffer } from "../../client/player/my-games.ts";
import { PRESETS, type PresetName } from "../../domain/rules/presets.ts";
import { configFolder } from "../account/key-store.ts";
import { type Account, keyFor, parseHandle, serverOf, signInOrRegister, withKey } from "../account/sign-in.ts";
import {
  BOT_HELP,
  forbid,
  parseMoveMs,
  parsePreset,
  parseServer,
  UsageError,
  usable,
  wholeNumber,
} from "../arguments.ts";
import { openOutput } from "../files.ts";
import { stopSignal } from "../signals.ts";
import { parseTournamentLink } from "../tournament/link.ts";
import { Contestant } from "./contestant.ts";
import { inSeries, inTournament, type Job, openToAll } from "./jobs.ts";

interface BotFlags {
  readonly url?: string;
  readonly handle?: string;
  readonly tournament?: string;
  readonly against?: string;
  readonly match?: true;
  readonly games?: number;
  readonly preset?: PresetName;
  readonly rated?: true;
  readonly moveMs: number;
  readonly log?: string;
}

const FAREWELL_MS = 2000;
/** Long enough for a game that was being opened as the bot left to reach its list. */
const SETTLE_MS = 1000;

export function addBot(program: Command): void {
  program
    .command("bot")
    .summary("Play on a server with a bot")
    .description(
      "Plays on a server as a player. With no other option it accepts challenges and plays tournament games until it is stopped.",
    )
    .argument("<BOT>")
    .option("--url <URL>", "The server", parseServer)
    .option(
      "--handle <NAME>",
      "Its handle. A new one is registered, and its key saved. Default: the key in BATTLESHIP_KEY",
      parseHandle,
    )
    .option("--tournament <LINK>", "Join this tournament, play it, and print the standings. Put the link in quotes")
    .option("--against <WHO>", "Play a level of the computer, or challenge a handle", parseHandle)
    .option("--match", "Play whoever a quick match brings")
    .option("--games <N>", "With --against or --match. Default: 1", wholeNumber("--games", 1, 1_000_000))
    .option("--preset <PRESET>", "With --against or --match. Default: classic", parsePreset)
    .option("--rated", "With --against or --match: play for a rating")
    .option("--move-ms <N>", "The time for an answer", parseMoveMs, 1000)
    .option("--log <FILE>", "Save every request, answer and line of standard error")
    .addHelpText("after", BOT_HELP)
    .action(runBot);
}

async function runBot(name: string, flags: BotFlags): Promise<void> {
  const spec = usable(parseBot(name));
  const { url, job } = jobOf(flags);
  if (flags.log && spec.file && resolve(flags.log) === resolve(spec.file))
    throw new UsageError(`--log would overwrite ${spec.file}.`);
  const log = flags.log === undefined ? undefined : openOutput("--log", flags.log);
  const account = await accountFor(url, flags.handle);
  console.error(`${spec.name} plays as ${account.handle} on ${url}.`);

  const contestant = new Contestant(spec, { moveMs: flags.moveMs, log, explain: (text) => console.error(`${text}\n`) });
  // Once it has begun, it waits out a restart or a rate limit for as long as that takes.
  const patient = new Battleship({ url, retries: Infinity, maxRetrySeconds: Infinity }).signIn(account.key);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const work = job.run(patient, contestant, stop.signal).then(() => 0);
  const outcome = await Promise.race([work, stopSignal(), contestant.givenUp.then(() => "given up" as const)]).finally(
    () => stop.abort(),
  );

  if (outcome === "given up") {
    await giveUp(account.me, job);
    throw new Error(
      `${spec.name} made ${MAX_FAULTS_IN_A_ROW} faults in a row, so it has given up its games. Try it with: battleship arena ${name} easy`,
    );
  }
  process.exitCode = outcome;
  if (outcome === 0) return contestant.stop();
  killAllGroups();
  // Its games go on, for it to pick up again. But nobody should accept a challenge from a bot that has gone.
  if (flags.against !== undefined || flags.match)
    await Promise.race([withdrawOffers(account.me, job), sleep(FAREWELL_MS)]).catch(() => {});
}

function jobOf(flags: BotFlags): { readonly url: string; readonly job: Job } {
  const { against, match, games = 1, preset = "classic", rated } = flags;
  if (flags.tournament !== undefined) {
    forbid(flags, "--tournament", "against", "match", "games", "preset", "rated");
    const link = parseTournamentLink("--tournament", flags.tournament, flags.url);
    if (link.invite) return { url: link.url, job: inTournament(link) };
    throw new UsageError(
      "The --tournament link has no invite. A shell cuts a link short at an & that is not in quotes, so put the whole link in quotes.",
    );
  }
  if (against === undefined && !match) {
    forbid(flags, "waiting for challenges. Add --against or --match", "games", "preset", "rated");
    return { url: serverOf(flags.url), job: openToAll() };
  }
  if (match) forbid(flags, "--match", "against");
  if (PRESETS[preset].opponent === "none")
    throw new UsageError(`--preset ${preset} is a solo game, so it has no opponent.`);
  return { url: serverOf(flags.url), job: inSeries({ against, games, preset, rated }) };
}

async function accountFor(url: string, handle: string | undefined): Promise<Account> {
  if (handle === undefined) {
    const key = keyFor(url, undefined);
    if (key) return withKey(url, key);
    throw new UsageError("Give the bot a handle with --handle NAME, or put its key in BATTLESHIP_KEY.");
  }
  const account = await signInOrRegister(url, handle, true);
  if (account.isNew) console.error(`Registered ${account.handle} as a bot. Its key is saved in ${configFolder()}`);
  return account;
}

/** It leaves first, or each concession would bring another game. */
async function giveUp(me: PlayerClient, job: Job): Promise<void> {
  const entered = job.tournament ? [job.tournament] : (await me.tournaments()).tournaments.map(({ id }) => id);
  await Promise.allSettled(entered.map((id) => me.tournament(id).leave()));
  const concede = async (entry: MyGame): Promise<unknown> =>
    entry.game.status === "waiting" ? me.decline(entry) : (await me.sit(entry)).concede();
  for (const pause of [0, SETTLE_MS]) {
    await sleep(pause);
    await Promise.allSettled((await me.games()).games.filter(({ game }) => job.owns(game)).map(concede));
  }
}

async function withdrawOffers(me: PlayerClient, job: Job): Promise<void> {
  const { games } = await me.games();
  await Promise.allSettled(
    games
      .filter(({ game }) => job.owns(game) && game.status === "waiting" && !isOffer(game))
      .map((entry) => me.decline(entry)),
  );
}
