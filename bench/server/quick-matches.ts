// Quick matches in one pool, with every call to a room made to take as long as it might across a continent.
import { Miniflare } from "miniflare";
import { workerOptions } from "../../scripts/miniflare-options.ts";
import { Battleship, type GameView } from "../../src/client/index.ts";
import { millisecondsFor, printTable, times } from "../figures.ts";
import { scratchFolder } from "./runtime.ts";

const BUNDLE = "dist/server/worker.js";
const CALL_MS = 50;
const CALLERS_AT_ONCE = 100;
const MATCHES = 300;
const RUNS = 3;

const SLOW_ROOMS = `
  import { GameRoom as Room } from "./${BUNDLE}";
  export { default, Lobby } from "./${BUNDLE}";
  export class GameRoom extends Room {
    async open(...args) {
      await scheduler.wait(${CALL_MS});
      return super.open(...args);
    }
  }`;

/** Throws unless every caller ends up in a seat of their own, in a game of two. */
async function matchesPerSecond(url: string, pool: string): Promise<number> {
  const api = new Battleship({ url });
  const seats: GameView[] = [];
  let calls = 0;
  async function keepCalling(): Promise<void> {
    while (calls++ < 2 * MATCHES) seats.push((await api.match({ pool })).game);
  }
  const ms = await millisecondsFor(() => Promise.all(times(CALLERS_AT_ONCE, keepCalling)));
  const games = new Set(seats.map(({ id }) => id)).size;
  const taken = new Set(seats.map(({ id, you }) => `${id} ${you}`)).size;
  if (games !== MATCHES || taken !== 2 * MATCHES) throw new Error(`${taken} seats were taken in ${games} games.`);
  return (MATCHES * 1000) / ms;
}

export async function quickMatches(): Promise<void> {
  const options = workerOptions();
  const { GAMES, LOBBIES } = options.durableObjects;
  const miniflare = new Miniflare({
    ...options,
    durableObjects: { GAMES, LOBBIES },
    durableObjectsPersist: scratchFolder(),
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
    modulesRoot: ".",
    modules: [
      { type: "ESModule", path: "slow-rooms.js", contents: SLOW_ROOMS },
      { type: "ESModule", path: BUNDLE },
    ],
  });
  try {
    const url = (await miniflare.unsafeGetDirectURL()).origin;
    const rows: number[][] = [];
    for (let run = 1; run <= RUNS; run++) rows.push([run, Math.round(await matchesPerSecond(url, `pool ${run}`))]);
    const title = `${MATCHES} quick matches in one pool, ${CALLERS_AT_ONCE} callers at once, ${CALL_MS} ms a call to a room`;
    printTable(title, ["Run", "Matches a second"], rows);
  } finally {
    await miniflare.dispose();
  }
}
