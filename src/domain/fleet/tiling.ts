import { seededRandom } from "../random.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import type { Place } from "./place.ts";
import { posesOf } from "./pose.ts";

/** Divided by the width and the number of ships, which is what one step costs. */
const TILING_ATTEMPTS = 1500;
const TILING_STEPS = 300;

/**
 * Packs straight ships, given largest first, on a tight board without land. It covers the board from the top left, and
 * gives each free cell to a ship or to the spare water.
 * A bad start is seldom mended by backing up, so it starts afresh every so often, with the choices in another order.
 */
export function tile(ships: readonly ShipClass[], rules: Rules): Place[] | null {
  const sizes = ships.map(({ size }) => size);
  const poses = new Map(ships.map((ship) => [ship.size, posesOf(ship, { ...rules, diagonals: false })]));
  const margin = rules.touching ? 0 : 1;
  const [height, width] = [rules.rows + margin, rules.cols + margin];
  const spare = sizes.reduce((area, size) => area - (size + margin) * (1 + margin), height * width);
  const random = seededRandom("0".repeat(32));
  const left = [...sizes];
  const places: Place[] = [];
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
      const ways = poses.get(size) ?? [];
      for (let way = 0; way < ways.length; way++) {
        const pose = ways[standFirst ? ways.length - 1 - way : way];
        const across = pose.width + margin;
        const bottom = row + pose.height + margin;
        if (across > gap || bottom > height) continue;
        depths.fill(bottom, col, col + across);
        places.push({ row, col, pose });
        left.splice(index, 1);
        if (cover(water)) return true;
        left.splice(index, 0, size);
        places.pop();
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
    if (cover(spare)) return places.sort((a, b) => b.pose.cells.length - a.pose.cells.length);
  }
  return null;
}
