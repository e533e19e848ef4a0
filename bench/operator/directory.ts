// What the directory costs a game, and how it fares as it grows.
import { setTimeout as sleep } from "node:timers/promises";
import { Battleship } from "../../src/client/node.ts";
import { millisecondsFor, printRatios, printTable, times } from "../figures.ts";
import { listen, SECRET } from "../receiver.ts";
import { inParallel, operatorAt, visitorAt, withWorker } from "./servers.ts";

const GAMES = 40;

const PLAYS: Readonly<Record<string, (api: Battleship) => Promise<string>>> = {
  async "Against the computer, of two shots"(api) {
    const { seat, game } = await api.create({ level: "easy" });
    // A game that ends before the directory has answered its start pays for an alarm too.
    await sleep(300);
    for (const cell of ["A1", "A2"]) await seat.fire(cell);
    await seat.concede();
    return game.id;
  },
  async "Left unfinished"(api) {
    return (await api.create()).game.id;
  },
  async "Between two people, of one shot"(api) {
    const { seat, game, invite } = await api.create({ opponent: "human" });
    await api.join(game.id, { invite: String(invite) });
    await seat.fire("A1");
    await seat.concede();
    return game.id;
  },
};

/** From a game's creation to its expiry. The first round makes the directory's tables, and is not counted. */
function rowsPerGame(hasDirectory: boolean, play: (api: Battleship) => Promise<string>): Promise<number> {
  return withWorker({ isMetered: true, hasDirectory }, async (url) => {
    const ask = async (path: string): Promise<number> => (await (await fetch(url + path)).json()).rows;
    const playAll = async (count: number): Promise<string[]> => {
      const ids: string[] = [];
      await inParallel(count, async () => ids.push(await play(visitorAt(url))));
      await sleep(300);
      return ids;
    };
    const expire = async (ids: readonly string[]): Promise<void> => {
      for (const id of ids) await ask(`/ring/${id}`);
    };
    const first = await playAll(GAMES);
    const start = await ask("/meter");
    const ids = await playAll(GAMES);
    const played = (await ask("/meter")) - start;
    await ask("/days/31");
    await expire(first);
    const beforeExpiry = await ask("/meter");
    await expire(ids);
    return (played + (await ask("/meter")) - beforeExpiry) / GAMES;
  });
}

export async function rows(): Promise<void> {
  const table: string[][] = [];
  for (const [game, play] of Object.entries(PLAYS)) {
    const [without, withIt] = [await rowsPerGame(false, play), await rowsPerGame(true, play)];
    table.push([game, ...[without, withIt, withIt - without].map((figure) => figure.toFixed(1))]);
  }
  printTable(
    "Rows for a game, from its creation to its expiry",
    ["Game", "Without the directory", "With it", "Added"],
    table,
  );
}

export function creation(): Promise<void> {
  const rate = (api: Battleship) => async (): Promise<number> =>
    (1000 * 300) / (await millisecondsFor(() => inParallel(300, () => api.create())));
  const callers = {
    "one address, whose games are counted": visitorAt,
    "loopback, which is exempt": (url: string) => new Battleship({ url }),
  };
  return withWorker({}, (url) =>
    withWorker({ hasDirectory: false }, async (bare) => {
      for (const [from, clientAt] of Object.entries(callers)) {
        await printRatios(`Games created a second from ${from}, sixteen at once`, 5, {
          "With the directory": rate(clientAt(url)),
          Without: rate(clientAt(bare)),
        });
      }
    }),
  );
}

export function pages(): Promise<void> {
  const microseconds = (url: string, q?: string) => async (): Promise<number> => {
    const operator = operatorAt(url);
    const ms = await millisecondsFor(async () => {
      for (let page = 0; page < 20; page++) await operator.games({ q });
    });
    return 50 * ms;
  };
  return withWorker({ isMetered: true }, (large) =>
    withWorker({ isMetered: true }, async (small) => {
      await Promise.all([fetch(`${large}/fill/100000`), fetch(`${small}/fill/1000`)]);
      await printRatios("A page of the list of games, µs", 5, {
        "At 100,000 games": microseconds(large),
        "At 1,000": microseconds(small),
        "A search that finds nothing, at 100,000": microseconds(large, "nobody"),
      });
    }),
  );
}

/** The results are made up, since games could not be played as fast as they are sent. */
export function webhookRate(): Promise<void> {
  return withWorker({ isMetered: true }, async (url) => {
    const table: (string | number)[][] = [];
    for (const [delayMs, count] of [
      [0, 1600],
      [100, 480],
    ]) {
      const rates: number[] = [];
      for (let round = 0; round < 3; round++) {
        const received = new Set<string>();
        const receiver = await listen(({ id }, response) =>
          setTimeout(() => received.add(id) && response.end(), delayMs),
        );
        await operatorAt(url).webhook.set({ url: receiver.url, secret: SECRET });
        const ms = await millisecondsFor(async () => {
          await Promise.all(times(8, () => fetch(`${url}/results/${count / 8}`)));
          while (received.size < count) await sleep(5);
        });
        rates.push(Math.round((1000 * count) / ms));
        await sleep(200);
        receiver.close();
      }
      table.push([`${delayMs} ms`, Math.min(...rates), Math.max(...rates)]);
    }
    printTable(
      "Results a second through the operator's webhook, in three runs",
      ["The receiver takes", "Least", "Most"],
      table,
    );
  });
}
