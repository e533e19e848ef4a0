import { rounded } from "../../competition/standings.ts";
import { sum } from "../../competition/tally.ts";

/** A mean number of shots and its standard error. Each is `null` until there are games enough. */
export interface Mean {
  readonly shots: number | null;
  readonly error: number | null;
}

const Z_95 = 1.96;

/** From how many games took each number of shots. */
export function meanOf(counts: Iterable<readonly [shots: number, games: number]>): Mean {
  const pairs = [...counts];
  const total = (of: (shots: number) => number): number => sum(pairs.map(([shots, games]) => games * of(shots)));
  const games = total(() => 1);
  const mean = total((shots) => shots) / games;
  const error = Math.sqrt(total((shots) => (shots - mean) ** 2) / (games - 1) / games);
  return { shots: games > 0 ? rounded(mean, 3) : null, error: games > 1 ? rounded(error, 3) : null };
}

/** Whether a mean difference is above zero by more than its 95% interval. */
export function isBeyondChance({ shots, error }: Mean): boolean {
  return shots !== null && error !== null && shots > Z_95 * error;
}
