import type { Knowledge } from "../knowledge/knowledge.ts";
import { addToCells, type Belief, scaledTo, sum, zeros } from "../odds/belief.ts";
import type { ShipGroup } from "./ship-groups.ts";

/** How much likelier a place becomes for each wound that it would explain. */
const WOUND_WEIGHT = 20;

/** Places each ship on its own, as if there were no others. This is rough, but takes time that is linear in the number of places. */
export function densityOf(known: Knowledge, groups: readonly ShipGroup[]): Belief {
  const wounded = zeros(known.marks.length);
  const unhit = groups.map(({ size, count, woundedPlaces, unhitPlaces }) => {
    const weights = woundedPlaces.map(({ wounds }) => WOUND_WEIGHT ** wounds.length);
    const total = sum(weights) + unhitPlaces.length || 1;
    woundedPlaces.forEach(({ place }, index) => {
      addToCells(wounded, place.cells, (count * weights[index]) / total);
    });
    const chances = scaledTo(
      (count * unhitPlaces.length) / total,
      unhitPlaces.map(() => 1),
    );
    return { size, places: unhitPlaces, chances };
  });
  return { wounded, unhit };
}
