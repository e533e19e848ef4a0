import { clash } from "../../domain/fleet/place.ts";
import type { Knowledge } from "../knowledge/knowledge.ts";
import type { NumberedPlace } from "../knowledge/places.ts";
import { addToCells, sum, zeros } from "../odds/belief.ts";
import type { ShipGroup, WoundedPlace } from "./ship-groups.ts";

/** Each cell's exact chance of holding a ship, by counting every layout. `null` if there could be too many, or none. */
export function exactOdds(known: Knowledge, groups: readonly ShipGroup[], maxSteps: number): number[] | null {
  const ships = groups.flatMap(({ count, woundedPlaces, unhitPlaces }) => {
    const options: WoundedPlace[] = [...woundedPlaces, ...unhitPlaces.map((place) => ({ place, wounds: [] }))];
    return Array.from({ length: count }, () => options);
  });
  const mostLayouts = ships.reduce((product, options) => product * options.length, 1);
  if (mostLayouts === 0 || mostLayouts * ships.length > maxSteps) return null;

  const counts = zeros(known.marks.length);
  const placed: NumberedPlace[] = [];
  const countLayouts = (explained: number): number => {
    if (placed.length === ships.length) return explained === known.wounds.length ? 1 : 0;
    return sum(
      ships[placed.length].map(({ place, wounds }) => {
        if (placed.some((other) => clash(place, other, known.rules))) return 0;
        placed.push(place);
        const layouts = countLayouts(explained + wounds.length);
        placed.pop();
        if (layouts > 0) addToCells(counts, place.cells, layouts);
        return layouts;
      }),
    );
  };
  const total = countLayouts(0);
  return total > 0 ? counts.map((count) => count / total) : null;
}
