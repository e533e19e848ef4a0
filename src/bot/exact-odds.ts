import { clash } from "../domain/fleet/berth.ts";
import { sum } from "./belief.ts";
import type { Knowledge } from "./knowledge.ts";
import { addAlong, type Spot, zeros } from "./spot.ts";
import type { Claim, Squadron } from "./squadron.ts";

/** Each cell's exact chance of holding a ship, by counting every layout. `null` if there could be too many, or none. */
export function exactOdds(known: Knowledge, squadrons: readonly Squadron[], maxSteps: number): number[] | null {
  const ships = squadrons.flatMap(({ count, claims, hideouts }) => {
    const options: Claim[] = [...claims, ...hideouts.map((spot) => ({ spot, wounds: [] }))];
    return Array.from({ length: count }, () => options);
  });
  const mostLayouts = ships.reduce((product, options) => product * options.length, 1);
  if (mostLayouts === 0 || mostLayouts * ships.length > maxSteps) return null;

  const counts = zeros(known.marks.length);
  const placed: Spot[] = [];
  const countLayouts = (explained: number): number => {
    if (placed.length === ships.length) return explained === known.wounds.length ? 1 : 0;
    return sum(
      ships[placed.length].map(({ spot, wounds }) => {
        if (placed.some((other) => clash(spot, other, known.rules))) return 0;
        placed.push(spot);
        const layouts = countLayouts(explained + wounds.length);
        placed.pop();
        if (layouts > 0) addAlong(counts, spot, layouts);
        return layouts;
      }),
    );
  };
  const total = countLayouts(0);
  return total > 0 ? counts.map((count) => count / total) : null;
}
