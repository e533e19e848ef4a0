// Backs a server up while rated games and a tournament are being played, kills both sides on the way, and checks the copy.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Battleship } from "../../src/client/node.ts";
import { printTable, times } from "../figures.ts";
import { inParallel, transfer } from "../operator/servers.ts";
import { Serve } from "../serve.ts";
import { medium } from "../server/bots.ts";
import { seatPair } from "../server/matches.ts";
import { scratchFolder } from "../server/runtime.ts";
import { resultsOf } from "./ratings.ts";

const [BOTS, GAMES_A_PAIR, IDLE_GAMES] = [4, 40, 1200];
const KILLS = 6;
/** A restored room that could not tell a held object of its result tries again after as long as it has waited. */
const CATCH_UP_MS = 120_000;

/** Runs the command until it succeeds. The first runs are cut off, by killing it or its server in turn. */
async function throughKills(
  verb: "backup" | "restore",
  file: string,
  server: Serve,
  url: string,
  afterKill = (): void => {},
): Promise<number> {
  for (let kills = 0; ; kills++) {
    const { child, succeeded } = transfer(verb, file, url);
    const outcome = await (kills < KILLS ? Promise.race([succeeded, sleep(700 + Math.random() * 900)]) : succeeded);
    if (outcome === false) throw new Error(`The ${verb} failed.`);
    if (outcome) return kills;
    if (kills % 2 === 1) server.kill();
    child.kill("SIGKILL");
    if (kills % 2 === 1) await server.start();
    if (await succeeded) return kills;
    afterKill();
  }
}

export async function killDuringBackups(): Promise<boolean> {
  const [old, fresh, folder] = [new Serve(), new Serve(), scratchFolder()];
  const [url, freshUrl, file] = [await old.start(), await fresh.start(), join(folder, "all.backup")];
  const api = new Battleship({ url, retries: 20 });
  await inParallel(IDLE_GAMES, () => api.create());
  let leftovers = 0;
  const backupKills = await throughKills("backup", file, old, url, () => (leftovers += readdirSync(folder).length));

  const accounts = await Promise.all(times(BOTS + 2, (n) => api.register({ handle: `mover${n}` })));
  const [bots, rivals] = [accounts.slice(0, BOTS).map(({ me }) => me), accounts.slice(BOTS).map(({ me }) => me)];
  const { client, invite } = await bots[0].createTournament({ name: "Move", preset: "duel", games: GAMES_A_PAIR });
  await Promise.all(bots.map((bot) => bot.tournament(client.id).join(invite)));
  const ended = new Set<string>();
  const stop = new AbortController();
  const playing = bots.map((bot) =>
    bot.play(medium, { signal: stop.signal, onFinished: ({ game }) => ended.add(game.id) }),
  );
  await client.start();
  const rating = (async (): Promise<void> => {
    for (let n = 0; !stop.signal.aborted; n++) {
      const seats = await seatPair(url, { rated: true }, rivals);
      ended.add((await seats[n % 2].seat.concede()).game.id);
    }
  })();
  while (ended.size < 40) await sleep(50);
  const endedBefore = [...ended];
  if (!(await transfer("backup", file, url).succeeded)) return false;
  const endedDuring = ended.size - endedBefore.length;
  stop.abort();
  await Promise.all([rating, ...playing]);
  old.kill();

  const restoreKills = await throughKills("restore", file, fresh, freshUrl);
  const copy = new Battleship({ url: freshUrl });
  const players = accounts.map(({ key }) => copy.signIn(key));
  let missing = 0;
  for (const id of endedBefore)
    if (
      (
        await copy
          .game(id)
          .read()
          .catch(() => null)
      )?.game.status !== "finished"
    )
      missing++;
  const stopCopy = new AbortController();
  const playingOn = players.map((player) => player.play(medium, { signal: stopCopy.signal }));
  const cup = copy.tournament(client.id);
  for (
    const deadline = Date.now() + CATCH_UP_MS;
    Date.now() < deadline && (await cup.read()).tournament.status !== "finished";
  )
    await sleep(500);
  await sleep(5000);
  stopCopy.abort();
  await Promise.all(playingOn);

  const { played, total, standings } = (await cup.read()).tournament;
  let miscounted = Math.abs(total - standings.reduce((sum, { wins }) => sum + wins, 0));
  for (const player of players) {
    const [results, { ratings }] = [await resultsOf(player), (await player.profile()).player];
    miscounted += results.length - new Set(results.map(({ game }) => game)).size;
    const rated = results.filter((result) => result.rated && result.preset === "classic");
    // A game that began and ended during the backup may be in the rating, and not among the results.
    const extra = (ratings.classic?.games ?? 0) - rated.length;
    if (extra < 0 || extra > endedDuring) miscounted++;
  }
  fresh.kill();
  printTable(
    `A backup taken during play, after ${backupKills} that were cut off, and restored through ${restoreKills} kills`,
    [
      "Files that a kill left",
      "Ended before it",
      "Of those, missing",
      "Ended during it",
      "The tournament's games",
      "Miscounted",
    ],
    [[leftovers, endedBefore.length, missing, endedDuring, `${played} of ${total}`, miscounted]],
  );
  return (
    leftovers + missing + miscounted === 0 && played === total && Math.min(endedDuring, backupKills, restoreKills) > 0
  );
}
