import { type Belief, type Hidden, scaledTo, sum } from "./belief.ts";
import type { Chart } from "./chart.ts";
import { ClashTable } from "./clash-table.ts";
import type { Explanations } from "./explanations.ts";
import { addAlong, type Shore, type Spot, zeros } from "./spot.ts";
import type { Squadron } from "./squadron.ts";

/** How much a player likes each kind of spot. */
export type Taste = Readonly<Record<Shore, number>>;

export interface Posterior extends Belief {
  /** The total weight of the layouts that agree with the shots. */
  readonly evidence: number;
}

/** The steps that `posteriorOf` takes, apart from those that `explain` has paid for. */
export function posteriorCost(squadrons: readonly Squadron[], { marks }: Chart): number {
  return (
    squadrons.length * sum(squadrons.map(({ hideouts, claims }) => hideouts.length + claims.length)) +
    squadrons.length * marks.length
  );
}

/**
 * Weighs every explanation of the wounds by the room that it leaves for the ships not yet hit.
 * Those are taken to clash in pairs only.
 */
export function posteriorOf(
  chart: Chart,
  squadrons: readonly Squadron[],
  { berthings, all }: Explanations,
  taste: Taste,
): Posterior {
  const weightOf = (spot: Spot): number => taste[spot.shore];
  const weights = squadrons.map(({ hideouts }) => hideouts.map(weightOf));
  const room = weights.map(sum);
  const priors = weights.map((each) => scaledTo(1, each));
  const tables = squadrons.map(({ size, hideouts }, i) => new ClashTable(size, hideouts, priors[i], chart.rules));
  const clearOf = (spots: readonly Spot[]): number[][] =>
    tables.map((table) => spots.map((spot) => table.chanceClearOf(spot)));
  // [a][b][i]: the chance that an unhit ship of squadron b leaves hideout i of squadron a free.
  const hideoutClear = squadrons.map(({ hideouts }) => clearOf(hideouts));
  const pairClear = hideoutClear.map((byOther, a) => byOther.map((clear) => dot(priors[a], clear)));
  const berthingClear = clearOf(berthings.map(({ spot }) => spot));

  let evidence = 0;
  const berthingMass = zeros(berthings.length);
  const unhitMass = zeros(squadrons.length);
  for (const { chosen, unhit, ways } of all) {
    let mass = ways;
    for (const berthing of chosen) mass *= weightOf(berthings[berthing].spot);
    for (let a = 0; a < unhit.length; a++) {
      if (unhit[a] === 0) continue;
      let places = room[a];
      for (const berthing of chosen) places *= berthingClear[a][berthing];
      for (let b = 0; b < a; b++) places *= power(pairClear[a][b], unhit[b]);
      for (let twins = 0; twins < unhit[a]; twins++, places *= pairClear[a][a]) mass *= places;
    }
    evidence += mass;
    for (const berthing of chosen) berthingMass[berthing] += mass;
    for (let a = 0; a < unhit.length; a++) unhitMass[a] += mass * unhit[a];
  }

  const wounded = zeros(chart.marks.length);
  berthings.forEach(({ spot }, index) => {
    addAlong(wounded, spot, berthingMass[index] / evidence);
  });
  const expected = unhitMass.map((mass) => mass / evidence);
  const hidden = squadrons.map(({ size, hideouts }, a): Hidden => {
    const chances = hideouts.map((spot, index) => {
      let chance = priors[a][index] * (1 - highestAlong(wounded, spot));
      for (let b = 0; b < expected.length; b++)
        chance *= power(hideoutClear[a][b][index], expected[b] - (a === b ? 1 : 0));
      return chance;
    });
    return { size, spots: hideouts, chances: scaledTo(expected[a], chances) };
  });
  return { evidence: chart.located.reduce((total, wreck) => total * weightOf(wreck), evidence), wounded, hidden };
}

/** The chance of getting past `count` ships, each with the chance `base`. A fraction is a ship that may be there. */
function power(base: number, count: number): number {
  let result = 1;
  for (let left = count; left > 0; left--) result *= left >= 1 ? base : 1 - left * (1 - base);
  return result;
}

function dot(a: readonly number[], b: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

function highestAlong(chances: readonly number[], { start, end, stride }: Spot): number {
  let highest = 0;
  for (let cell = start; cell <= end; cell += stride) highest = Math.max(highest, chances[cell]);
  return Math.min(1, highest);
}
