import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { chooseShots } from "../../src/computer/choose.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { median, printTable, quantile, times } from "../figures.ts";
import { streamFor } from "./chance.ts";
import { PRESETS_FOR_TWO, situationsIn } from "./presets.ts";
import { expertSettings, SCENES, timedReplies } from "./replies.ts";

const COLD_SCRIPT = fileURLToPath(new URL("cold.js", import.meta.url));

export function speed(): void {
  const rows = Object.keys(SCENES).map((scene) => {
    const settings = expertSettings(scene);
    const random = streamFor(scene);
    const games = settings.rules.rows > 10 ? 12 : 90;
    const play = (): number[] => [...timedReplies(settings, randomFleet(settings.rules, random), random)];
    times(games / 3, play);
    const warm = times(games, play).flat();
    const cold = times(11, (): number[] =>
      JSON.parse(execFileSync(process.execPath, [COLD_SCRIPT, scene], { encoding: "utf8" })),
    );
    const figures = [
      median(warm),
      quantile(warm, 0.99),
      quantile(warm, 1),
      median(cold.map(([, reply]) => reply)),
      median(cold.map(([fleet]) => fleet)),
    ];
    return [scene, ...figures.map((ms) => ms.toFixed(2))];
  });
  printTable(
    "The expert's whole reply, ms",
    ["Rules", "Median", "p99", "Slowest", "First in a fresh process", "First random fleet"],
    rows,
  );
}

const TIMED_MOVES = 800;
const REPEATS = 4;

/** Each move is timed several times and its quickest counts, so that a pause of the machine is not taken for work. */
export function slowest(): void {
  const figures = PRESETS_FOR_TWO.map((preset) => {
    const { rules } = PRESETS[preset];
    const random = streamFor(preset);
    const moves = [];
    while (moves.length < TIMED_MOVES)
      moves.push(...situationsIn({ rules, level: "expert", random }, randomFleet(rules, random)));
    const timings = moves.map(() => Number.POSITIVE_INFINITY);
    for (let repeat = 0; repeat < REPEATS; repeat++) {
      for (const [index, situation] of moves.entries()) {
        const start = performance.now();
        chooseShots(situation);
        timings[index] = Math.min(timings[index], performance.now() - start);
      }
    }
    return { preset, typical: median(timings), worst: quantile(timings, 1) };
  });
  printTable(
    `The expert's slowest of ${TIMED_MOVES} moves, ms`,
    ["Preset", "Median", "Slowest", "÷ the slowest on classic"],
    figures.map(({ preset, typical, worst }) => [
      preset,
      typical.toFixed(2),
      worst.toFixed(2),
      (worst / figures[0].worst).toFixed(1),
    ]),
  );
}
