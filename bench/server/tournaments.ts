import { readdirSync } from "node:fs";
import { millisecondsFor, printRatios, printTable, times } from "../figures.ts";
import { Serve } from "../serve.ts";
import { playPair, playTournament, register, shotsIn } from "./bots.ts";
import { runtimeUnder, withServer } from "./runtime.ts";

const BOTS = 16;

export function tournamentRate(): Promise<void> {
  return withServer("api", async (url) => {
    const players = await register(url, BOTS);
    async function shotsPerSecond(play: (count: (shots: number) => void) => Promise<unknown>): Promise<number> {
      let shots = 0;
      const ms = await millisecondsFor(() => play((more) => (shots += more)));
      return (shots * 1000) / ms;
    }
    async function plainGames(count: (shots: number) => void): Promise<void> {
      for (let game = 0; game < 2 * (BOTS - 1); game++) count(await playPair(url));
    }
    await printRatios(`Shots a second, in 240 games of ${BOTS} bots`, 3, {
      tournament: () =>
        shotsPerSecond((count) => playTournament(players, { games: 2 }, (played) => count(shotsIn(played)))),
      "plain games": () => shotsPerSecond((count) => Promise.all(times(BOTS / 2, () => plainGames(count)))),
    });
  });
}

/** A class of 30 on `battleship serve`. It reads the runtime's open files from /proc, so it needs Linux. */
export async function wholeClass(): Promise<void> {
  const [entrants, games, tenth] = [30, 10, 435];
  const server = new Serve();
  const url = await server.start();
  const players = await register(url, entrants);
  const rows: number[][] = [];
  let [played, since] = [0, performance.now()];
  const { standings, ...tournament } = await playTournament(players, { games }, () => {
    if (++played % tenth > 0) return;
    const { pid, kilobytes } = runtimeUnder(server.pid);
    const files = readdirSync(`/proc/${pid}/fd`).length;
    rows.push([played, (performance.now() - since) / tenth, kilobytes / 1024, files].map(Math.round));
    since = performance.now();
  });
  server.kill();
  const timeouts = standings.reduce((total, row) => total + row.timeouts, 0);
  printTable(
    `${entrants} entrants: ${tournament.played} of ${tournament.total} games, ${timeouts} timeouts`,
    ["Games", "ms a game", "Memory, MB", "Open files"],
    rows,
  );
}
