import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { median, printTable, quantile, times } from "../figures.ts";
import { streamFor } from "./chance.ts";
import { expertSettings, SCENES, timedReplies } from "./replies.ts";

const COLD_SCRIPT = fileURLToPath(new URL("cold.js", import.meta.url));

export function speed(): void {
  const rows = Object.keys(SCENES).map((scene) => {
    const settings = expertSettings(scene);
    const random = streamFor(scene);
    const games = settings.rules.rows > 10 ? 30 : 300;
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
