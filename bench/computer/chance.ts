import { createHash, randomUUID } from "node:crypto";
import { type Random, seededRandom } from "../../src/domain/random.ts";

/** Each run draws fresh fleets, which no tuning has seen. `BENCH_SEED` repeats a run. */
export const SEED = process.env.BENCH_SEED ?? randomUUID().slice(0, 8);

export function streamFor(purpose: string): Random {
  return seededRandom(createHash("sha256").update(`${SEED} ${purpose}`).digest("hex"));
}

/** `BENCH_GAMES` sets the size of the runs that play many games. */
export function gamesOr(usual: number): number {
  return Number(process.env.BENCH_GAMES ?? usual);
}
