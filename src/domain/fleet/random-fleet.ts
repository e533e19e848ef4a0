import { type Random, shuffled } from "../random.ts";
import { PRESETS } from "../rules/presets.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { drawPlaces, largestFirst } from "./draw-places.ts";
import type { Fleet } from "./fleet.ts";
import { packFleet } from "./packing.ts";
import { cellNamesOf, type Place } from "./place.ts";
import { formOf } from "./pose.ts";
import { type Stirring, stir } from "./stirring.ts";

/** How many uniform draws to try, and how to stir a packed layout if they all fail. */
interface Effort extends Stirring {
  readonly draws: number;
}

const CUSTOM: Effort = { draws: 5000, rounds: 80, jumps: 1 };
/** The tightest preset that is drawn, `sea-battle`, takes about 16,000 draws on average. */
const DRAWN: Effort = { ...CUSTOM, draws: 500_000 };
/**
 * `german` and `brazilian` would take millions of draws. Their stirring forgets its start by a factor of about e in
 * every 10 rounds, so 100 leave next to nothing of it. `npm run bench uniform` compares the two methods.
 */
const STIRRED: Effort = { draws: 0, rounds: 100, jumps: 100 };

const EFFORTS = new Map(
  Object.values(PRESETS).map(({ name, rules }) => [
    layoutRules(rules),
    name === "german" || name === "brazilian" ? STIRRED : DRAWN,
  ]),
);

const SUBSET_ATTEMPTS = 32;

/** A legal fleet. It is uniform over all layouts, except under custom rules that are too crowded for plain draws. */
export function randomFleet(rules: Rules, random: Random): Fleet {
  const ships = shipsToDeploy(rules, random);
  const effort = EFFORTS.get(layoutRules(rules)) ?? CUSTOM;
  const drawn = drawPlaces(largestFirst(ships), rules, random, effort.draws);
  const places = drawn ?? stir(ships, matchPlaces(ships, packFleet(rules) ?? []), rules, random, effort);
  return assignPlaces(ships, places, random);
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

/** The rules that decide which layouts are legal, as text. */
function layoutRules({ rows, cols, orientation, touching, touchCorners, diagonals, land, ships }: Rules): string {
  return [rows, cols, orientation, touching, touchCorners, diagonals, land, ships.map(formOf)].join(" ");
}
