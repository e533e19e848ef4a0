// Finds one legal layout, to show that rules can be played and to start from on a board too crowded for random draws.
// Ships are laid one by one, each in the first place that is free. While some are left over, the plan is changed a
// little, and the change is kept if it lays as much.
import { type Random, randomBelow, seededRandom } from "../random.ts";
import type { Rules } from "../rules/rules.ts";
import { largestFirst } from "./draw-places.ts";
import { freeColumns, landMasks, type Place } from "./place.ts";
import { type Pose, posesOf, spacingOf } from "./pose.ts";

/** A step tries one pose in one row. */
const STEPS_TO_ACCEPT = 600_000;
/** Rules that were accepted have a layout. An earlier release may have found it sooner, so the search goes on longer. */
export const STEPS_TO_FIND_AGAIN = 50 * STEPS_TO_ACCEPT;
/** The chance of keeping a change that lays less, which gets the search out of a dead end. */
const SETBACK = 0.001;

/** How one ship is to be laid: it tries its poses from `turn` on, and in each the rows from `row` on. */
interface Order {
  readonly poses: readonly Pose[];
  readonly turn: number;
  readonly row: number;
}

/** One legal place for each of the rules' ships, if a bounded and deterministic search finds them. */
export function packFleet(rules: Rules, budget = STEPS_TO_ACCEPT): Place[] | null {
  // With its margin of water below and to the right, each straight ship that may not touch needs a rectangle of its own.
  const margins = rules.ships.reduce((area, { size, shape }) => area + (shape ? size : 2 * (size + 1)), 0);
  if (spacingOf(rules) === 2 && margins > (rules.rows + 1) * (rules.cols + 1)) return null;
  const random = seededRandom("0".repeat(32));
  const land = landMasks(rules);
  const blocked = land.slice();
  let steps = budget;

  const lay = ({ poses, turn, row: firstRow }: Order): Place | null => {
    for (let down = 0; down < rules.rows; down++) {
      const row = (firstRow + down) % rules.rows;
      for (let turns = 0; turns < poses.length; turns++, steps--) {
        const pose = poses[(turn + turns) % poses.length];
        const free = freeColumns(pose, row, blocked, rules);
        if (free === 0) continue;
        const col = 31 - Math.clz32(free & -free);
        const masks = pose.masks[spacingOf(rules)];
        for (let line = 0; line < masks.length; line++) blocked[row + line] |= masks[line] << col;
        return { row, col, pose };
      }
    }
    return null;
  };

  let best: Order[] = largestFirst(rules.ships).map((ship) => ({ poses: posesOf(ship, rules), turn: 0, row: 0 }));
  let [leastLeft, stranded] = [Infinity, 0];
  for (let plan = best; steps > 0; plan = changed(best, stranded, rules, random)) {
    // Large ships count for more among those left over, since small ones are easier to fit in later.
    const bar = random() < SETBACK ? Infinity : leastLeft;
    const places: Place[] = [];
    let [left, first] = [0, -1];
    blocked.set(land);
    for (let ship = 0; ship < plan.length && left <= bar; ship++) {
      const place = lay(plan[ship]);
      if (place) places.push(place);
      else [left, first] = [left + plan[ship].poses[0].cells.length ** 2, first < 0 ? ship : first];
    }
    if (left === 0) return places;
    if (left <= bar) [best, leastLeft, stranded] = [plan, left, first];
  }
  return null;
}

/** The plan with one ship, often the first that found no place, moved in it and given another pose or row to try first. */
function changed(plan: readonly Order[], stranded: number, { rows }: Rules, random: Random): Order[] {
  const next = [...plan];
  const [{ poses }] = next.splice(random() < 0.1 ? stranded : randomBelow(plan.length, random), 1);
  const row = random() < 0.04 ? randomBelow(rows, random) : 0;
  next.splice(randomBelow(plan.length, random), 0, { poses, turn: randomBelow(poses.length, random), row });
  return next;
}
