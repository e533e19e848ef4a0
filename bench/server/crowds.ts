import { median, millisecondsFor, printTable, times } from "../figures.ts";
import { apiMatch, floorMatch, type Match, playShots } from "./matches.ts";
import { launch, runtimeUnder, withServer } from "./runtime.ts";
import { Line } from "./wire.ts";

const BATCH = 25;

async function inBatches<T>(count: number, make: () => Promise<T>): Promise<T[]> {
  const made: T[] = [];
  while (made.length < count) made.push(...(await Promise.all(times(BATCH, make))));
  return made;
}

/** The floor's row shows how much of the time is the runtime's and the client's work for each connection. */
export async function spectators(): Promise<void> {
  const shots = 100;
  const [api, floor] = [await launch("api"), await launch("floor")];
  const games = [];
  for (const size of [50, 500]) {
    const matches = {
      whole: await apiMatch(api.url, "socket"),
      lean: await apiMatch(api.url, "lean socket"),
      floor: await floorMatch(floor.url, "socket"),
    };
    for (const [updates, match] of Object.entries(matches)) {
      const lines = await inBatches(size, () => Line.open(`${match.path}/socket?updates=${updates}`));
      games.push({ size, updates, match, lines, ms: [] as number[] });
    }
  }
  for (let shot = 0; shot < shots; shot++) {
    for (const { match, lines, ms } of games) {
      ms.push(
        await millisecondsFor(() => Promise.all([match.shoot(shot), ...lines.map((line) => line.hears(shot + 1))])),
      );
    }
  }
  const rows = games.map(({ size, updates, lines, ms }, _, all) => {
    const complete = lines.filter(
      ({ received, last }) => received === shots && (updates === "floor" || last.game?.version === 6 + shots),
    );
    const [whole] = all.filter((game) => game.size === size);
    const ratio = (median(ms) / median(whole.ms)).toFixed(2);
    const kilobytes = (lines[0].bytesRead() / 1000).toFixed(1);
    return [size, updates, median(ms).toFixed(1), ratio, kilobytes, size - complete.length];
  });
  const header = ["Spectators", "Updates", "A shot reaches all, ms", "÷ whole", "KB to each", "Missed an update"];
  printTable(`Spectators of ${shots} shots`, header, rows);
  await Promise.all([api.stop(), floor.stop()]);
}

export async function spectatorMemory(): Promise<void> {
  const [count, shots] = [500, 90];
  const rows: (string | number)[][] = [];
  for (const worker of ["api", "floor"] as const) {
    for (const compression of [true, false]) {
      await withServer(worker, async (url) => {
        const match = await (worker === "api" ? apiMatch : floorMatch)(url, "socket");
        await playShots(match, 0, 20);
        const before = runtimeUnder(process.pid).kilobytes;
        const lines = await inBatches(count, () => Line.open(`${match.path}/socket`, undefined, compression));
        await playShots(match, 20, 20 + shots);
        await Promise.all(lines.map((line) => line.hears(shots)));
        const kilobytes = [(runtimeUnder(process.pid).kilobytes - before) / count, lines[0].bytesRead() / 1000];
        rows.push([
          worker === "api" ? "battleship-api" : worker,
          compression ? "yes" : "no",
          ...kilobytes.map(Math.round),
        ]);
      });
    }
  }
  printTable(
    `Each of ${count} spectators of ${shots} shots`,
    ["Server", "Compression", "Memory, KB", "Received, KB"],
    rows,
  );
}

export async function liveGames(): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const worker of ["api", "floor"] as const) {
    for (const count of [100, 1000]) {
      await withServer(worker, async (url) => {
        const open = (): Promise<Match> => (worker === "api" ? apiMatch(url, "socket") : floorMatch(url, "socket"));
        await Promise.all((await inBatches(BATCH, open)).map((match) => playShots(match, 0, 100)));
        const before = runtimeUnder(process.pid).kilobytes;
        const matches = await inBatches(count, open);
        await Promise.all(matches.map((match) => playShots(match, 0, 2)));
        const ms = await millisecondsFor(() => Promise.all(matches.map((match) => playShots(match, 2, 22))));
        const kilobytes = (runtimeUnder(process.pid).kilobytes - before) / count;
        // This throws if a player missed an update.
        await Promise.all(matches.map((match) => match.finish(22)));
        rows.push([
          worker === "api" ? "battleship-api" : worker,
          count,
          ((ms * 1000) / (count * 20)).toFixed(0),
          kilobytes.toFixed(0),
        ]);
      });
    }
  }
  printTable(
    "Live games, all firing at once",
    ["Server", "Games", "µs a shot", "KB of the runtime's memory a game"],
    rows,
  );
}
