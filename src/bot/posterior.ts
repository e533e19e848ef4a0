import { type Belief, type Hidden, scaledTo, sum } from "./belief.ts";
import { ClashTable } from "./clash-table.ts";
import type { Crowding } from "./crowding.ts";
import type { Explanations } from "./explanations.ts";
import type { Knowledge } from "./knowledge.ts";
import { addAlong, forEachAround, type Shore, type Spot, zeros } from "./spot.ts";
import type { Squadron } from "./squadron.ts";

/** How much a player likes each kind of spot. */
export type Taste = Readonly<Record<Shore, number>>;

export const NO_TASTE: Taste = [1, 1, 1];

export interface Posterior extends Belief {
  /** The total weight of the layouts that agree with the shots. Nothing else means anything if it is 0. */
  readonly evidence: number;
}

/** The steps that `posteriorOf` takes, apart from those that `explain` has paid for. */
export function posteriorCost(squadrons: readonly Squadron[], { marks }: Knowledge): number {
  return sum(
    squadrons.map(({ hideouts, claims }) => marks.length + hideouts.length + claims.length * squadrons.length),
  );
}

/** Weighs every explanation of the wounds by the room that it leaves for the ships not yet hit. */
export function posteriorOf(
  known: Knowledge,
  squadrons: readonly Squadron[],
  { berthings, all }: Explanations,
  taste: Taste,
  crowding?: Crowding,
): Posterior {
  const weights = squadrons.map(({ hideouts }) => hideouts.map(({ shore }) => taste[shore]));
  const room = weights.map(sum);
  // [squadron][berthing]: the share of a squadron's room that a wounded ship leaves.
  const roomLeft = squadrons.map(({ size, hideouts }, squadron) => {
    if (berthings.length === 0) return [];
    const table = new ClashTable(size, hideouts, scaledTo(1, weights[squadron]), known.rules);
    return berthings.map(({ spot }) => table.chanceClearOf(spot));
  });

  let evidence = 0;
  const berthingMass = zeros(berthings.length);
  const unhitMass = zeros(squadrons.length);
  for (const { chosen, unhit, ways } of all) {
    let mass = ways * (crowding?.chanceApart(unhit) ?? 1);
    for (let index = 0; index < chosen.length; index++) mass *= taste[berthings[chosen[index]].spot.shore];
    for (let squadron = 0; squadron < unhit.length; squadron++) {
      let places = room[squadron];
      for (let index = 0; index < chosen.length; index++) places *= roomLeft[squadron][chosen[index]];
      for (let ship = 0; ship < unhit[squadron]; ship++) mass *= places;
    }
    evidence += mass;
    for (let index = 0; index < chosen.length; index++) berthingMass[chosen[index]] += mass;
    for (let squadron = 0; squadron < unhit.length; squadron++) unhitMass[squadron] += mass * unhit[squadron];
  }

  const wounded = zeros(known.marks.length);
  // The chance that a wounded ship keeps others out of a cell.
  const barred = known.rules.touching ? wounded : zeros(wounded.length);
  berthings.forEach(({ spot }, index) => {
    const chance = berthingMass[index] / evidence;
    addAlong(wounded, spot, chance);
    if (barred === wounded) return;
    forEachAround(spot, known.rules, (cell) => {
      barred[cell] += chance;
    });
  });

  const expected = unhitMass.map((mass) => mass / evidence);
  const hidden = squadrons.map(({ size, hideouts }, squadron): Hidden => {
    const chances = weights[squadron].map((weight, index) => {
      const free = berthings.length === 0 ? 1 : 1 - highestAlong(barred, hideouts[index]);
      return weight * free * (crowding?.chanceFree(squadron, index, expected) ?? 1);
    });
    return { size, spots: hideouts, chances: scaledTo(expected[squadron], chances) };
  });
  return { evidence: known.located.reduce((total, { shore }) => total * taste[shore], evidence), wounded, hidden };
}

function highestAlong(chances: readonly number[], { start, end, stride }: Spot): number {
  let highest = 0;
  for (let cell = start; cell <= end; cell += stride) if (chances[cell] > highest) highest = chances[cell];
  return Math.min(highest, 1);
}
