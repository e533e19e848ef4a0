import type { Knowledge } from "../knowledge/knowledge.ts";
import type { EdgeContact } from "../knowledge/places.ts";
import { addToCells, type Belief, type PlaceOdds, scaledTo, sum, zeros } from "../odds/belief.ts";
import { ClashTable } from "./clash-table.ts";
import type { Crowding } from "./crowding.ts";
import type { Explanations } from "./explanations.ts";
import type { ShipGroup } from "./ship-groups.ts";

/** How much a player likes a place, by how it meets the edge of the board. */
export type EdgeWeights = Readonly<Record<EdgeContact, number>>;

export const NO_PREFERENCE: EdgeWeights = [1, 1, 1];

export interface Posterior extends Belief {
  /** The total weight of the layouts that agree with the shots. Nothing else means anything if it is 0. */
  readonly evidence: number;
}

/** The steps that `posteriorOf` takes, apart from those that `explain` has paid for. */
export function posteriorCost(groups: readonly ShipGroup[], { marks }: Knowledge): number {
  return sum(
    groups.map(
      ({ unhitPlaces, woundedPlaces }) => marks.length + unhitPlaces.length + woundedPlaces.length * groups.length,
    ),
  );
}

/** Weighs every explanation of the wounds by the room that it leaves for the ships not yet hit. */
export function posteriorOf(
  known: Knowledge,
  groups: readonly ShipGroup[],
  { options, all }: Explanations,
  edgeWeights: EdgeWeights,
  crowding?: Crowding,
): Posterior {
  const weights = groups.map(({ unhitPlaces }) => {
    const byPlace = zeros(unhitPlaces.length);
    for (let index = 0; index < byPlace.length; index++) byPlace[index] = edgeWeights[unhitPlaces[index].edge];
    return byPlace;
  });
  const room = weights.map(sum);
  // For each group and option, this is the share of a group's room that a wounded ship leaves.
  const roomLeft = groups.map(({ size, unhitPlaces }, group) => {
    if (options.length === 0) return [];
    const table = new ClashTable(size, unhitPlaces, scaledTo(1, weights[group]), known.rules);
    return options.map(({ place }) => table.chanceClearOf(place));
  });

  let evidence = 0;
  const optionMass = zeros(options.length);
  const unhitMass = zeros(groups.length);
  for (const { chosen, unhit, ways } of all) {
    let mass = ways * (crowding?.chanceApart(unhit) ?? 1);
    for (let index = 0; index < chosen.length; index++) mass *= edgeWeights[options[chosen[index]].place.edge];
    for (let group = 0; group < unhit.length; group++) {
      let places = room[group];
      for (let index = 0; index < chosen.length; index++) places *= roomLeft[group][chosen[index]];
      for (let ship = 0; ship < unhit[group]; ship++) mass *= places;
    }
    evidence += mass;
    for (let index = 0; index < chosen.length; index++) optionMass[chosen[index]] += mass;
    for (let group = 0; group < unhit.length; group++) unhitMass[group] += mass * unhit[group];
  }

  const wounded = zeros(known.marks.length);
  // The chance that a wounded ship keeps others out of a cell.
  const barred = known.rules.touching ? wounded : zeros(wounded.length);
  options.forEach(({ place }, index) => {
    const chance = optionMass[index] / evidence;
    addToCells(wounded, place.cells, chance);
    if (barred !== wounded) addToCells(barred, place.around, chance);
  });

  const expected = unhitMass.map((mass) => mass / evidence);
  const unhit = groups.map(({ size, unhitPlaces }, group): PlaceOdds => {
    const chances = weights[group];
    for (let index = 0; index < chances.length; index++) {
      const free = options.length === 0 ? 1 : 1 - highestAt(barred, unhitPlaces[index].cells);
      chances[index] *= free * (crowding?.chanceFree(group, index, expected) ?? 1);
    }
    return { size, places: unhitPlaces, chances: scaledTo(expected[group], chances) };
  });
  for (const { places } of known.located) evidence *= edgeWeights[places[0].edge];
  return { evidence, wounded, unhit };
}

function highestAt(chances: readonly number[], cells: readonly number[]): number {
  let highest = 0;
  for (let index = 0; index < cells.length; index++)
    if (chances[cells[index]] > highest) highest = chances[cells[index]];
  return Math.min(highest, 1);
}
