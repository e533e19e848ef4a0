import { addAlong, type Spot, zeros } from "./spot.ts";

/** Ships of one size that have not been hit: the expected number of them in each spot. */
export interface Hidden {
  readonly size: number;
  readonly spots: readonly Spot[];
  readonly chances: readonly number[];
}

/** Where the enemy's ships probably are. */
export interface Belief {
  /** For each cell, the chance that it holds a ship that has been hit. */
  readonly wounded: readonly number[];
  /** One for each squadron, in order. */
  readonly hidden: readonly Hidden[];
}

export function coverOf({ spots, chances }: Hidden, cellCount: number): number[] {
  const cover = zeros(cellCount);
  for (let index = 0; index < spots.length; index++) addAlong(cover, spots[index], chances[index]);
  return cover;
}

/** For each cell, the chance that it holds any ship. */
export function oddsOf({ wounded, hidden }: Belief): number[] {
  const odds = [...wounded];
  for (const { spots, chances } of hidden) {
    for (let index = 0; index < spots.length; index++) addAlong(odds, spots[index], chances[index]);
  }
  return odds;
}

/** `share` of the way from one belief to another about the same squadrons. */
export function blend(from: Belief, to: Belief, share: number): Belief {
  const mix = (a: readonly number[], b: readonly number[]): number[] => a.map((x, i) => x + (b[i] - x) * share);
  return {
    wounded: mix(from.wounded, to.wounded),
    hidden: from.hidden.map(({ size, spots, chances }, i) => ({
      size,
      spots,
      chances: mix(chances, to.hidden[i].chances),
    })),
  };
}

export function sum(values: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** The same proportions, adding up to `total`. */
export function scaledTo(total: number, weights: readonly number[]): number[] {
  const scale = total / (sum(weights) || 1);
  return weights.map((weight) => weight * scale);
}
