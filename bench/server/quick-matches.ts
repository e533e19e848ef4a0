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

/** On one machine the rooms share the lobby's core, and on Cloudflare they do not. These only wait, and count their seats. */
const LOBBY_ALONE = `
  import { Lobby as RealLobby } from "./${BUNDLE}";
  export { default, GameRoom } from "./${BUNDLE}";
  const taken = new Map();
  const roomOf = (id) => ({
    async open() {
      await scheduler.wait(${CALL_MS});
      const you = taken.get(id) ?? 0;
      taken.set(id, you + 1);
      return { ok: true, value: { waiting: you === 0, game: JSON.stringify({ id, you }) } };
    },
  });
  export class Lobby extends RealLobby {
    constructor(state, env) {
      super(state, { ...env, GAMES: { newUniqueId: () => crypto.randomUUID(), idFromString: (id) => id, get: roomOf } });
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

async function measure(script: string): Promise<number[]> {
  const options = workerOptions();
  const { GAMES, LOBBIES } = options.durableObjects;
  const miniflare = new Miniflare({
    ...options,
    durableObjects: { GAMES, LOBBIES },
    durableObjectsPersist: scratchFolder(),
    unsafeDirectSockets: [{ host: "127.0.0.1" }],
    modulesRoot: ".",
    modules: [
      { type: "ESModule", path: "main.js", contents: script },
      { type: "ESModule", path: BUNDLE },
    ],
  });
  try {
    const url = (await miniflare.unsafeGetDirectURL()).origin;
    const figures: number[] = [];
    for (let run = 1; run <= RUNS; run++) figures.push(Math.round(await matchesPerSecond(url, `pool ${run}`)));
    return figures;
  } finally {
    await miniflare.dispose();
  }
}

export async function quickMatches(): Promise<void> {
  printTable(
    `Quick matches a second: ${MATCHES} in one pool, ${CALLERS_AT_ONCE} callers at once, ${CALL_MS} ms a call to a room`,
    ["", ...times(RUNS, (run) => `Run ${run + 1}`)],
    [
      ["Real rooms, on the lobby's core", ...(await measure(SLOW_ROOMS))],
      ["Stand-in rooms that only wait", ...(await measure(LOBBY_ALONE))],
    ],
  );
}
