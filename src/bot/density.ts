import { type Belief, scaledTo, sum } from "./belief.ts";
import type { Knowledge } from "./knowledge.ts";
import { addAlong, zeros } from "./spot.ts";
import type { Squadron } from "./squadron.ts";

/** How much likelier a spot becomes for each wound that it would explain. */
const WOUND_WEIGHT = 20;

/** Places each ship on its own, as if there were no others. Rough, but linear in the number of spots. */
export function densityOf(known: Knowledge, squadrons: readonly Squadron[]): Belief {
  const wounded = zeros(known.marks.length);
  const hidden = squadrons.map(({ size, count, claims, hideouts }) => {
    const weights = claims.map(({ wounds }) => WOUND_WEIGHT ** wounds.length);
    const total = sum(weights) + hideouts.length || 1;
    claims.forEach(({ spot }, index) => {
      addAlong(wounded, spot, (count * weights[index]) / total);
    });
    const chances = scaledTo(
      (count * hideouts.length) / total,
      hideouts.map(() => 1),
    );
    return { size, spots: hideouts, chances };
  });
  return { wounded, hidden };
}
