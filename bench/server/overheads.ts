import { Battleship } from "../../src/client/index.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { PRESET_NAMES, PRESETS } from "../../src/domain/rules/presets.ts";
import { SCENES } from "../computer/replies.ts";
import { median, millisecondsFor, printTable, times } from "../figures.ts";
import { launch, withServer } from "./runtime.ts";
import { post } from "./wire.ts";

export async function startUp(): Promise<void> {
  const workers = ["api", "floor", ...(process.env.BENCH_BASELINE ? (["baseline"] as const) : [])] as const;
  const ms = workers.map((): number[] => []);
  for (let round = 0; round < 25; round++) {
    for (const [index, worker] of workers.entries()) {
      const start = performance.now();
      const server = await launch(worker);
      ms[index].push(performance.now() - start);
      await server.stop();
    }
  }
  const rows = workers.map((worker, index) => [
    worker,
    Math.round(median(ms[index])),
    Math.round(median(ms[index]) - median(ms[1])),
    (median(ms[0]) / median(ms[index])).toFixed(2),
  ]);
  printTable(
    "Start-up of the runtime with a Worker",
    ["Worker", "ms", "More than the floor, ms", "The first ÷ this"],
    rows,
  );
}

/** Games at `easy` warm up all but the expert, whose first move is then the difference. */
export async function coldMoves(): Promise<void> {
  const rows: string[][] = [];
  for (const [scene, request] of Object.entries(SCENES)) {
    const extra: number[] = [];
    for (let round = 0; round < 11; round++) {
      await withServer("api", async (url) => {
        const create = (level: string): Promise<number> =>
          millisecondsFor(() =>
            post(`${url}/v1/games`, JSON.stringify({ ...request, opponent: "computer", level, first: 1 })),
          );
        for (let warmUp = 0; warmUp < 3; warmUp++) await create("easy");
        const usual = await create("easy");
        extra.push((await create("expert")) - usual);
      });
    }
    rows.push([scene, median(extra).toFixed(1)]);
  }
  printTable("The expert's first move in a new runtime", ["Rules", "ms more than easy"], rows);
}

/** Each preset's board after 20 moves, as its owner sees it. */
export function boards(): Promise<void> {
  return withServer("api", async (url) => {
    const rows: string[][] = [];
    for (const preset of PRESET_NAMES) {
      const opponent = PRESETS[preset].opponent === "none" ? "none" : "computer";
      const { seat, token, game } = await new Battleship({ url }).create({ preset, opponent, seed: "boards" });
      for (let move = 0, now = game; move < 20 && now.status === "playing"; move++)
        now = (await seat.salvo(untriedCells(now.seats[1]?.board?.grid ?? []).slice(0, now.shotsDue))).game;
      const path = `${url}/v1/games/${game.id}/boards/${opponent === "none" ? 1 : 0}`;
      const draw = async (style: string): Promise<number> => {
        const reply = await fetch(`${path}?style=${style}`, { headers: { authorization: `Bearer ${token}` } });
        if (!reply.ok) throw new Error(`A board was answered with ${reply.status}.`);
        return (await reply.arrayBuffer()).byteLength;
      };
      const [png, svg]: number[][] = [[], []];
      for (let round = 0; round < 60; round++) {
        png.push(await millisecondsFor(() => draw("png")));
        svg.push(await millisecondsFor(() => draw("svg")));
      }
      const figures = [(await draw("png")) / 1000, median(png), median(png) / median(svg)];
      rows.push([preset, ...figures.map((figure) => figure.toFixed(1))]);
    }
    printTable("A board as a PNG", ["Preset", "KB", "Round trip, ms", "÷ SVG"], rows);
  });
}

const LARGEST = { rows: 26, cols: 26, touching: false };
const BODIES: readonly (readonly [what: string, status: number, body: string])[] = [
  ["A classic game, accepted", 201, "{}"],
  ["A sea-battle game, accepted", 201, '{"preset": "sea-battle"}'],
  [
    "40 ships packed on 26×26, accepted",
    201,
    JSON.stringify({ rules: { ...LARGEST, ships: times(40, (ship) => 1 + (ship % 12)) } }),
  ],
  ["A body of 17 KiB", 413, " ".repeat(17 * 1024)],
  ["JSON nested 8,000 deep", 422, "[".repeat(8000) + "]".repeat(8000)],
  [
    "A fleet that cannot be placed",
    422,
    JSON.stringify({ rules: { ...LARGEST, orientation: "horizontal", ships: times(23, () => 14) } }),
  ],
];

export function refusals(): Promise<void> {
  return withServer("api", async (url) => {
    const ms: number[][] = BODIES.map(() => []);
    for (let round = 0; round < 40; round++) {
      for (const [index, [what, expected, body]] of BODIES.entries()) {
        const start = performance.now();
        const status = await post(`${url}/v1/games`, body);
        ms[index].push(performance.now() - start);
        if (status !== expected) throw new Error(`${what} was answered with ${status}.`);
      }
    }
    const rows = BODIES.map(([what], index) => [
      what,
      median(ms[index]).toFixed(1),
      (median(ms[index]) / median(ms[0])).toFixed(2),
    ]);
    printTable("Creating and refusing", ["Request", "Round trip, ms", "÷ classic"], rows);
  });
}
