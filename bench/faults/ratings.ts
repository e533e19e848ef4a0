// Kills the server while rated games end, and checks that each counts once for both players.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { GameClient, GameResult, PlayerClient } from "../../src/client/node.ts";
import { printTable, times } from "../figures.ts";
import type { Serve } from "../serve.ts";
import { register } from "../server/bots.ts";
import { seatPair } from "../server/matches.ts";

const KILLS = 20;
const GAMES = 16;
/** A room's alarm, which sends what a crash left unsent, rings within a minute. */
export const ALARM_PATIENCE_MS = 75_000;

export async function resultsOf(player: PlayerClient): Promise<GameResult[]> {
  const results: GameResult[] = [];
  for (let before: string | null | undefined; before !== null; ) {
    const page = await player.results({ limit: 100, before });
    results.push(...page.results);
    before = page.next;
  }
  return results;
}

/** One result for each game, whose changes form one chain from 1500 to the rating. */
async function isSound(player: PlayerClient, games: readonly string[]): Promise<boolean> {
  const [{ handle, ratings }, results] = [(await player.profile()).player, await resultsOf(player)];
  const changes = results.map(({ seats }) => seats.find((seat) => seat.player === handle)?.rating);
  const befores = [...changes.map((change) => change?.before), ratings.classic?.rating];
  const afters = [1500, ...changes.map((change) => change?.after)];
  return isDeepStrictEqual(
    [results.map(({ game }) => game).sort(), ratings.classic?.games, befores.sort()],
    [games.toSorted(), games.length, afters.sort()],
  );
}

export async function killDuringRatings(server: Serve, url: string): Promise<boolean> {
  const players = await register(url, 8);
  const played = players.map((): string[] => []);
  let cutOff = 0;
  for (let round = 0; round < KILLS; round++) {
    const losers = await Promise.all(
      times(GAMES, async (nth): Promise<GameClient> => {
        const sides = [nth % 8, (nth + 1 + (round % 7)) % 8];
        const [host, guest] = await seatPair(url, { rated: true }, [players[sides[0]], players[sides[1]]]);
        for (const side of sides) played[side].push(host.game.id);
        return (Math.random() < 0.5 ? host : guest).seat;
      }),
    );
    // The client sends each again, with its key, once the server is back.
    const conceding = Promise.all(losers.map((seat) => seat.concede()));
    await sleep(10 + Math.random() * 70);
    server.kill();
    await server.start();
    const counts = await Promise.all(
      players.map(async (player) => (await player.profile()).player.ratings.classic?.games ?? 0),
    );
    if (counts.some((count, index) => count < played[index].length)) cutOff++;
    await conceding;
  }

  let unsound = players.length;
  for (const deadline = Date.now() + ALARM_PATIENCE_MS; unsound > 0 && Date.now() < deadline; await sleep(1000)) {
    const verdicts = await Promise.all(players.map((player, index) => isSound(player, played[index])));
    unsound = verdicts.filter((sound) => !sound).length;
  }
  printTable(
    `${KILLS} kills, ${GAMES} rated games ending at each`,
    ["Games", "Kills that left ratings to count", "Players with a lost or doubled result"],
    [[KILLS * GAMES, cutOff, unsound]],
  );
  return unsound === 0 && cutOff > 0;
}
