import { seededRandom } from "../random.ts";
import { type Rules, sizesLongestFirst } from "../rules/rules.ts";
import { type Berth, canStand, countBerths, nthBerth } from "./berth.ts";
import { Occupancy } from "./occupancy.ts";

/** Stored rules rely on this search, so a change may only add to what it finds. */
const SEARCH_STEPS = 40_000;
/** Divided by the width and the number of ships, which is what one step costs. */
const TILING_ATTEMPTS = 1500;
const TILING_STEPS = 300;

/** One legal berth for each of the rules' ships, longest first, if a bounded and deterministic search finds them. */
export function packFleet(rules: Rules): Berth[] | null {
  const sizes = sizesLongestFirst(rules.ships);
  // With its margin of water below and to the right, each ship needs a rectangle of its own.
  const margins = sizes.reduce((area, size) => area + 2 * (size + 1), 0);
  if (!rules.touching && margins > (rules.rows + 1) * (rules.cols + 1)) return null;
  return search(sizes, rules, "rows first") ?? search(sizes, rules, "columns first") ?? tile(sizes, rules);
}

/**
 * For tight boards: covers the board from the top left, giving each free cell to a ship or to the spare water.
 * A bad start is seldom mended by backing up, so it starts afresh every so often, with the choices in another order.
 */
function tile(sizes: readonly number[], rules: Rules): Berth[] | null {
  const margin = rules.touching ? 0 : 1;
  const [height, width] = [rules.rows + margin, rules.cols + margin];
  const spare = sizes.reduce((area, size) => area - (size + margin) * (1 + margin), height * width);
  const random = seededRandom("0".repeat(32));
  const left = [...sizes];
  const berths: Berth[] = [];
  /** How far down each column is covered. */
  const depths = new Array<number>(width).fill(0);
  let steps = 0;

  const cover = (water: number): boolean => {
    if (left.length === 0) return true;
    if (water < 0 || steps-- <= 0) return false;
    const row = Math.min(...depths);
    const col = depths.indexOf(row);
    let gap = 1;
    while (depths[col + gap] === row) gap++;
    // Long ships come first more often, since they are the hardest to fit in later.
    const start = Math.floor(random() ** 2 * left.length);
    const standFirst = random() < 0.5;
    for (let turn = 0; turn < left.length; turn++) {
      const index = (start + turn) % left.length;
      const size = left[index];
      if (turn > 0 && left[index - 1] === size) continue;
      for (const vertical of canStand(size, rules) ? [standFirst, !standFirst] : [false]) {
        const across = (vertical ? 1 : size) + margin;
        const bottom = row + (vertical ? size : 1) + margin;
        if (across > gap || bottom > height) continue;
        depths.fill(bottom, col, col + across);
        berths.push({ row, col, size, vertical });
        left.splice(index, 1);
        if (cover(water)) return true;
        left.splice(index, 0, size);
        berths.pop();
        depths.fill(row, col, col + across);
      }
    }
    depths[col]++;
    const found = cover(water - 1);
    depths[col]--;
    return found;
  };

  for (let attempt = 0; attempt < TILING_ATTEMPTS / (width + sizes.length); attempt++) {
    steps = TILING_STEPS + spare;
    if (cover(spare)) return berths.sort((a, b) => b.size - a.size);
  }
  return null;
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
