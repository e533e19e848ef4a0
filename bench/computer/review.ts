import { playAtOnce, recordOf } from "../../src/arena/referee.ts";
import { reviewInSteps } from "../../src/computer/review.ts";
import { resolveSettings, type SettingsInput } from "../../src/domain/rules/settings.ts";
import { printTable, quantile, times } from "../figures.ts";
import { SEED, streamFor } from "./chance.ts";
import { anyShape } from "./extremes.ts";
import { accepted } from "./fleets.ts";
import { SCENES } from "./replies.ts";
import { botOf } from "./shooters.ts";

function withShapes(count: number): SettingsInput {
  const random = streamFor("shapes");
  const ships = times(count, (ship) => ({ name: `Ship ${ship}`, shape: anyShape(8, false, random) }));
  return { rules: { rows: 26, cols: 26, sinkings: "unnamed", ships } };
}

/** Two random shooters make the longest games, with the most ships wounded at once. */
export function review(): void {
  const shaped = [2, 11, 12, 16, 40].map((count) => [`26×26, ${count} shapes, unnamed`, withShapes(count)] as const);
  const others = ["classic", "brazilian", "26×26, 22 sizes"].map((scene) => [scene, SCENES[scene]] as const);
  const rows = [...others, ...shaped].map(([scene, input]) => {
    const settings = accepted(resolveSettings({ ...input, opponent: "human" }));
    const bot = botOf("easy", streamFor(scene));
    const record = recordOf(playAtOnce({ settings, names: ["a", "b"], seed: SEED }, [bot, bot]), "", 0);
    const timings: number[] = [];
    const before = process.cpuUsage().user;
    let start = performance.now();
    for (const _ of reviewInSteps(record)) {
      timings.push(performance.now() - start);
      start = performance.now();
    }
    const total = (process.cpuUsage().user - before) / 1000;
    return [scene, timings.length, total.toFixed(0), quantile(timings, 0.5).toFixed(1)];
  });
  printTable("The review of a game of random fire", ["Rules", "Steps", "CPU in all, ms", "Median step, ms"], rows);
}
