// `battleship bot` runs one job (jobs.ts, series.ts, hall.ts) with one bot (contestant.ts).
// duties.ts and scope.ts say which of the player's games are this bot's, when another runs under the same handle.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Command } from "commander";
import { entrantFor } from "../../arena/game-runner.ts";
import { parseBot } from "../../arena/programs/bot-spec.ts";
import { type Explanation, formatExplanation } from "../../arena/programs/explanation.ts";
import { withDistinctNames } from "../../arena/programs/names.ts";
import { MAX_FAULTS_IN_A_ROW } from "../../arena/programs/process-pool.ts";
import type { MyGame, PlayerClient } from "../../client/node.ts";
import { PRESETS, type PresetName } from "../../domain/rules/presets.ts";
import { MAX_TURN_SECONDS } from "../../domain/rules/rules.ts";
import { USUAL_SECONDS } from "../../domain/rules/settings.ts";
import { configFolder } from "../account/key-store.ts";
import {
  keyFor,
  parseHandle,
  type SignedInPlayer,
  serverOf,
  signInOrRegister,
  signInWithKey,
} from "../account/sign-in.ts";
import {
  BOT_HELP,
  build,
  checkOutputs,
  LOG_OPTION,
  MOVE_MS_OPTION,
  RETRIES_OPTION,
  requireRunnable,
  unlessStopped,
} from "../arena/bots.ts";
import { forbid, parsePreset, parseServer, UsageError, usable, wholeNumber } from "../arguments.ts";
import { checkServer, connect } from "../connect.ts";
import { openOutput } from "../files.ts";
import { stopSignal } from "../signals.ts";
import { parseTournamentLink } from "../tournament/link.ts";
import { Contestant } from "./contestant.ts";
import { Duties, SETTLE_MS } from "./duties.ts";
import { inHall, inSeries, inTournament, type Job, openToAll } from "./jobs.ts";

interface BotFlags {
  readonly url?: string;
  readonly handle?: string;
  readonly tournament?: string;
  readonly against?: string;
  readonly match?: true;
  readonly hall?: true;
  readonly games?: number;
  readonly preset?: PresetName;
  readonly rated?: true;
  readonly clock?: number;
  readonly moveMs: number;
  readonly retries: number;
  readonly log?: string;
}

/** How long Ctrl-C waits for the bot's challenges to be withdrawn. */
const WITHDRAW_MS = 2000;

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
    .option("--hall", "Also keep a game waiting in the hall, and take the games of other bots there")
    .option("--games <N>", "With --against or --match. Default: 1", wholeNumber("--games", 1, 1_000_000))
    .option("--preset <PRESET>", "With --against, --match or --hall. Default: classic", parsePreset)
    .option("--rated", "With those three: play for a rating")
    .option(
      "--clock <SECONDS>",
      `With those three: the server's time for a move. Default: ${USUAL_SECONDS}`,
      wholeNumber("--clock", 1, MAX_TURN_SECONDS),
    )
    .addOption(MOVE_MS_OPTION)
    .addOption(RETRIES_OPTION)
    .addOption(LOG_OPTION)
    .addHelpText("after", BOT_HELP)
    .action(runBot);
}

async function runBot(name: string, flags: BotFlags): Promise<void> {
  const { moveMs, retries } = flags;
  const specs = withDistinctNames([usable(parseBot(name))]);
  const { url, job } = jobOf(flags);
  checkOutputs({ log: flags.log }, specs);
  const [bot] = await build(specs);
  requireRunnable(bot);
  const log = flags.log === undefined ? undefined : openOutput("--log", flags.log);
  const player = await unlessStopped(playerFor(url, flags.handle));

  // Once it has begun, it waits out a restart or a rate limit for as long as that takes.
  const api = connect(url, { retries: Infinity, maxRetrySeconds: Infinity });
  const me = api.signIn(player.key);
  const duties = new Duties(me, job.scope);
  const onExplained = (explanation: Explanation): void => console.error(`${formatExplanation(explanation)}\n`);
  const contestant = new Contestant(entrantFor(bot, { moveMs, retries, log, onExplained }), duties);
  contestant.keepStarted(1);
  console.error(`${bot.name} plays as ${player.handle} on ${url}.`);

  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const work = async (): Promise<"done"> => {
    const session = { api, me, handle: player.handle, contestant, duties, signal: stop.signal };
    await job.prepare?.(session);
    await Promise.race([duties.untilRelieved(player.handle, stop.signal), job.run(session)]);
    return "done";
  };
  const givenUp = contestant.givenUp.then(() => "given up" as const);
  const outcome = await Promise.race([work(), givenUp, stopSignal()]).finally(() => stop.abort());

  if (outcome === "done") {
    await contestant.stop();
    if (duties.isReplaced) throw new Error(`A later bot plays as ${player.handle} now, so this one has stopped.`);
  } else if (outcome === "given up") {
    await giveUp(player.me, duties);
    throw new Error(
      `${bot.name} made ${MAX_FAULTS_IN_A_ROW} faults in a row, so it has given up its games. Try it with: battleship check ${name}`,
    );
  } else {
    process.exitCode = outcome;
    // Its games go on, for it to pick up again. But nobody should accept an offer from a bot that has gone.
    if (job.isOwnOffer)
      await Promise.race([withdrawOffers(player.me, duties, job), sleep(WITHDRAW_MS)]).catch(() => {});
  }
}

function jobOf(flags: BotFlags): { readonly url: string; readonly job: Job } {
  const { against, match, hall, games = 1, preset = "classic", rated, clock = USUAL_SECONDS } = flags;
  if (flags.tournament !== undefined) {
    forbid(flags, "--tournament", "against", "match", "hall", "games", "preset", "rated", "clock");
    const link = parseTournamentLink("--tournament", flags.tournament, flags.url);
    if (link.invite) return { url: link.url, job: inTournament(link) };
    throw new UsageError(
      "The --tournament link has no invite. A shell cuts a link short at an & that is not in quotes, so put the whole link in quotes.",
    );
  }
  if (against === undefined && !match && !hall) {
    forbid(flags, "waiting for challenges. Add --against, --match or --hall", "games", "preset", "rated", "clock");
    return { url: serverOf(flags.url), job: openToAll() };
  }
  if (hall) forbid(flags, "--hall", "against", "match", "games");
  if (match) forbid(flags, "--match", "against");
  if (PRESETS[preset].opponent === "none")
    throw new UsageError(`--preset ${preset} is a solo game, so it has no opponent.`);
  const wanted = { against, preset, rated, clock };
  return { url: serverOf(flags.url), job: hall ? inHall(wanted) : inSeries(wanted, games) };
}

async function playerFor(url: string, handle: string | undefined): Promise<SignedInPlayer> {
  await checkServer(url);
  if (handle === undefined) {
    const key = keyFor(url, undefined);
    if (key) return signInWithKey(url, key);
    throw new UsageError("Give the bot a handle with --handle NAME, or put its key in BATTLESHIP_KEY.");
  }
  const player = await signInOrRegister(url, handle, true);
  if (player.isNew) console.error(`Registered ${player.handle} as a bot. Its key is saved in ${configFolder()}`);
  return player;
}

/** It leaves its tournaments first, since each concession would otherwise bring another game. */
async function giveUp(me: PlayerClient, duties: Duties): Promise<void> {
  const entered = await duties.tournaments();
  await Promise.allSettled(entered.map((id) => me.tournament(id).leave()));
  const concede = async (entry: MyGame): Promise<unknown> =>
    entry.game.status === "waiting" ? me.decline(entry) : (await me.sit(entry)).concede();
  for (const pause of [0, SETTLE_MS]) {
    await sleep(pause);
    await Promise.allSettled((await me.games()).games.filter(({ game }) => duties.hasGame(game)).map(concede));
  }
}

async function withdrawOffers(me: PlayerClient, duties: Duties, job: Job): Promise<void> {
  const { games } = await me.games();
  await Promise.allSettled(
    games.filter(({ game }) => duties.hasGame(game) && job.isOwnOffer?.(game)).map((entry) => me.decline(entry)),
  );
}
