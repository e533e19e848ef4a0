import type { Random } from "../random.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { type Place, placesOfEach } from "./place.ts";
import { TakenCells } from "./taken-cells.ts";

/**
 * A place for each ship, in order, with every layout equally likely, or `null` if that takes more than `steps` draws.
 * It starts afresh at the first clash, since redrawing only the ship at fault would favour some layouts.
 */
export function drawPlaces(ships: readonly ShipClass[], rules: Rules, random: Random, steps: number): Place[] | null {
  const taken = new TakenCells(rules);
  const lists = placesOfEach(ships, rules);
  const places: Place[] = [];
  let placed = 0;
  for (let step = 0; step < steps; step++) {
    const place = lists[placed].pick(random);
    if (taken.admits(place)) {
      taken.toggle(place);
      places[placed++] = place;
      if (placed === ships.length) return places;
    } else {
      taken.clear();
      placed = 0;
    }
  }
  return null;
}

/** The order in which ships are placed: the largest, which are the hardest to fit, come first. */
export function largestFirst(ships: readonly ShipClass[]): ShipClass[] {
  return ships.toSorted((a, b) => b.size - a.size);
}
