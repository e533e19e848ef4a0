import { runParts } from "../figures.ts";
import { SEED } from "./chance.ts";
import { extremes } from "./extremes.ts";
import { accuracy, calibration } from "./hints.ts";
import { hiding, presets, threeShots } from "./presets.ts";
import { review } from "./review.ts";
import { slowest, speed } from "./speed.ts";
import { duels, ratings, rivals, shots, untuned } from "./strength.ts";

console.log(`BENCH_SEED=${SEED}`);
await runParts({
  speed,
  slowest,
  extremes,
  review,
  presets,
  "three-shots": threeShots,
  hiding,
  shots,
  untuned,
  duels,
  rivals,
  ratings,
  accuracy,
  calibration,
});
