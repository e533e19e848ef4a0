import { type Random, shuffled } from "../random.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { drawPlaces, largestFirst } from "./draw-places.ts";
import type { Fleet } from "./fleet.ts";
import { packFleet, STEPS_TO_FIND_AGAIN } from "./packing.ts";
import { cellNamesOf, type Place } from "./place.ts";
import { formOf } from "./pose.ts";
import { stir } from "./stirring.ts";

/** `sea-battle` takes about 16,000 draws on average. `german` would take millions, so it is stirred. */
const DRAWS = 40_000;
const SUBSET_ATTEMPTS = 32;

/** A legal fleet. It is uniform over all layouts, or very nearly so on a board too crowded for plain draws. */
export function randomFleet(rules: Rules, random: Random): Fleet {
  const ships = shipsToDeploy(rules, random);
  const drawn = drawPlaces(largestFirst(ships), rules, random, DRAWS);
  if (drawn) return assignPlaces(ships, drawn, random);
  const packed = matchPlaces(ships, packFleet(rules, STEPS_TO_FIND_AGAIN) ?? []);
  return assignPlaces(ships, stir(ships, packed, rules, random), random);
}

/** Gives each ship one of the places of its form, at random. */
export function assignPlaces(ships: readonly ShipClass[], places: readonly Place[], random: Random): Fleet {
  return matchPlaces(ships, shuffled(places, random)).map((place, index) => ({
    name: ships[index].name,
    cells: cellNamesOf(place),
  }));
}

/** For each ship in turn, the first place of its form that is left. */
function matchPlaces(ships: readonly ShipClass[], places: readonly Place[]): Place[] {
  const free = [...places];
  return ships.map((ship) => {
    const form = formOf(ship);
    const index = free.findIndex(({ pose }) => pose.form === form);
    if (index < 0) throw new RangeError("These rules leave no room for their fleet.");
    return free.splice(index, 1)[0];
  });
}

/** All of the ships, or under `partialFleet` any subset of them that is not empty. */
export function shipsToDeploy({ ships, partialFleet }: Rules, random: Random): readonly ShipClass[] {
  for (let attempt = 0; partialFleet && attempt < SUBSET_ATTEMPTS; attempt++) {
    const subset = ships.filter(() => random() < 0.5);
    if (subset.length > 0) return subset;
  }
  return ships;
}
