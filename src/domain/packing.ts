import { type Berth, countBerths, nthBerth } from "./berth.ts";
import { Occupancy } from "./occupancy.ts";
import { type Rules, sizesLongestFirst } from "./rules.ts";

/** Stored rules rely on this search, so a change may only add to what it finds. */
const SEARCH_STEPS = 40_000;

/** One legal berth for each of the rules' ships, longest first, if a bounded and deterministic search finds them. */
export function packFleet(rules: Rules): Berth[] | null {
  const sizes = sizesLongestFirst(rules.ships);
  // With its margin of water below and to the right, each ship needs a rectangle of its own.
  const margins = sizes.reduce((area, size) => area + 2 * (size + 1), 0);
  if (!rules.touching && margins > (rules.rows + 1) * (rules.cols + 1)) return null;
  return search(sizes, rules, "rows first") ?? search(sizes, rules, "columns first");
}

function search(sizes: readonly number[], rules: Rules, order: "rows first" | "columns first"): Berth[] | null {
  const occupancy = new Occupancy(rules);
  const berths: Berth[] = [];
  let steps = SEARCH_STEPS;

  const placeFrom = (first: number): boolean => {
    const size = sizes[berths.length];
    if (size === undefined) return true;
    const count = countBerths(size, rules);
    // Ships of one size are interchangeable, so each starts looking where the last one lies.
    const twinFollows = sizes[berths.length + 1] === size;
    for (let index = first; index < count && steps > 0; index++, steps--) {
      const berth = nthBerth(order === "rows first" ? index : count - 1 - index, size, rules);
      if (!occupancy.admits(berth)) continue;
      occupancy.toggle(berth);
      berths.push(berth);
      if (placeFrom(twinFollows ? index + 1 : 0)) return true;
      berths.pop();
      occupancy.toggle(berth);
    }
    return false;
  };

  return placeFrom(0) ? berths : null;
}
