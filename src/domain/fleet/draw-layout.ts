import type { Random } from "../random.ts";
import type { Rules } from "../rules/rules.ts";
import { type Berth, countBerths, nthBerth } from "./berth.ts";
import { Occupancy } from "./occupancy.ts";

/** A berth for each size, in order. It starts afresh at the first clash. Redrawing only the ship at fault would favour some layouts. */
export function drawLayout(sizes: readonly number[], rules: Rules, random: Random, steps: number): Berth[] | null {
  const occupancy = new Occupancy(rules);
  const berths: Berth[] = [];
  // Each berth is worked out once, which halves the time that a cold isolate takes.
  const known = sizes.map((size) => new Array<Berth>(countBerths(size, rules)));
  let placed = 0;
  for (let step = 0; step < steps; step++) {
    const options = known[placed];
    const index = (random() * options.length) | 0;
    options[index] ??= nthBerth(index, sizes[placed], rules);
    const berth = options[index];
    if (occupancy.admits(berth)) {
      occupancy.toggle(berth);
      berths[placed++] = berth;
      if (placed === sizes.length) return berths;
    } else {
      occupancy.clear();
      placed = 0;
    }
  }
  return null;
}
