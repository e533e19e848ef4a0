import { setTimeout as sleep } from "node:timers/promises";
import { Battleship, type CreateRequest, type PlayerClient } from "../../src/client/node.ts";
import { median, millisecondsFor, printTable, quantile } from "../figures.ts";
import { register } from "./bots.ts";
import { usageOf, warmDirectory } from "./meter.ts";
import { withServer } from "./runtime.ts";

type Creator = Battleship | PlayerClient;

/** Fires in reading order until a solo game of `duel` is won, and gives the number of shots. */
async function solveDuel(creator: Creator, request: CreateRequest): Promise<number> {
  const { seat } = await creator.create({ ...request, preset: "duel" });
  for (let shots = 0; ; shots++) {
    const { game } = await seat.fire([Math.floor(shots / 5), shots % 5]);
    if (game.status === "finished") return shots + 1;
  }
}

async function waitForPar(api: Battleship, name: string, preset: CreateRequest["preset"]): Promise<void> {
  while ((await api.puzzle(name, { preset })).puzzle.par === null) await sleep(50);
}

/** What a puzzle's game and a read of its scores use, as the number of players grows. */
export function puzzleCosts(): Promise<void> {
  return withServer("metered", async (url) => {
    await warmDirectory(url);
    const api = new Battleship({ url });
    const players = await register(url, 4);
    const puzzle = "crowd";
    await solveDuel(api, { puzzle });
    await waitForPar(api, puzzle, "duel");
    const rows: (string | number)[][] = [];
    for (const crowd of [1000, 10_000]) {
      await fetch(`${url}/solve/${puzzle}/${crowd}`);
      const read = await usageOf(url, 1, () => api.puzzle(puzzle, { preset: "duel" }));
      const extraRows = async (creator: Creator): Promise<string> => {
        const [attempt, plain] = [await costOf(creator, { puzzle }), await costOf(creator, { opponent: "none" })];
        return `${attempt.written - plain.written} written, ${attempt.calls - plain.calls} calls`;
      };
      rows.push([crowd, read.rowsRead, await extraRows(api), await extraRows(players.pop() as PlayerClient)]);
    }
    printTable(
      "A puzzle's costs. A game's are those beyond an ordinary solo game's",
      ["Players", "Rows read for its scores and leaders", "An anonymous game", "A player's game"],
      rows,
    );

    async function costOf(creator: Creator, request: CreateRequest): Promise<{ written: number; calls: number }> {
      let shots = 0;
      const usage = await usageOf(url, 1, async () => (shots = await solveDuel(creator, request)));
      return { written: usage.rowsWritten - shots, calls: usage.calls - shots };
    }
  });
}

/** Locally all objects share one thread, so this is the most that working out par can delay a shot. */
export function parDelay(): Promise<void> {
  return withServer("api", async (url) => {
    const api = new Battleship({ url });
    const firstShot = async (request: CreateRequest): Promise<number> => {
      const { seat } = await api.create(request);
      return millisecondsFor(() => seat.fire("A1"));
    };
    const rows: string[][] = [];
    for (const preset of ["classic", "brazilian", "paper-salvo"] as const) {
      const [during, after, creations, pars]: number[][] = [[], [], [], []];
      for (let round = 0; round < 2; round++) {
        const request = { puzzle: `par-${round}`, preset };
        const start = performance.now();
        do during.push(await firstShot(request));
        while ((await api.puzzle(request.puzzle, { preset })).puzzle.par === null);
        pars.push(performance.now() - start);
        for (let game = 0; game < 15; game++) {
          after.push(await firstShot(request));
          creations.push(await millisecondsFor(() => api.create()));
        }
      }
      const delays = [0.5, 0.95].map((share) => (quantile(during, share) - quantile(after, share)) / median(creations));
      rows.push([
        preset,
        median(pars).toFixed(0),
        median(creations).toFixed(1),
        ...delays.map((each) => each.toFixed(2)),
      ]);
    }
    printTable(
      "A first shot's delay while par is being worked out",
      ["Preset", "Until par, ms", "Creating a classic game, ms", "Median delay ÷ that", "p95 delay ÷ that"],
      rows,
    );
  });
}
