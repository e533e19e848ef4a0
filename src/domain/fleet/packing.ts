// Finds one legal layout, to show that rules can be played and to start from on a board too crowded for random draws.
// Stored rules rely on what it finds, so a change here may only add to that.
import { seededRandom } from "../random.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { largestFirst } from "./draw-places.ts";
import { type Place, placesOf } from "./place.ts";
import { formOf, spacingOf } from "./pose.ts";
import { TakenCells } from "./taken-cells.ts";
import { tile } from "./tiling.ts";

const SEARCH_STEPS = 40_000;
const RESTARTS = 20;

/** Which of a ship's `count` places to try as the `index`th. */
type Order = (index: number, count: number) => number;

/** One legal place for each of the rules' ships, largest first, if a bounded and deterministic search finds them. */
export function packFleet(rules: Rules): Place[] | null {
  const ships = largestFirst(rules.ships);
  // With its margin of water below and to the right, each straight ship that may not touch needs a rectangle of its own.
  const margins = ships.reduce((area, { size, shape }) => area + (shape ? size : 2 * (size + 1)), 0);
  if (spacingOf(rules) === 2 && margins > (rules.rows + 1) * (rules.cols + 1)) return null;
  const isPlain = rules.land.length === 0 && !ships.some(({ shape }) => shape);
  return (
    search(ships, rules, (index) => index, SEARCH_STEPS) ??
    search(ships, rules, (index, count) => count - 1 - index, SEARCH_STEPS) ??
    (isPlain ? tile(ships, rules) : null) ??
    (isPlain && !rules.touchCorners ? null : searchFromOtherStarts(ships, rules))
  );
}

/** A bad start is seldom mended by backing up, so this makes several short searches that each begin somewhere else. */
function searchFromOtherStarts(ships: readonly ShipClass[], rules: Rules): Place[] | null {
  const random = seededRandom("0".repeat(32));
  for (let attempt = 0; attempt < RESTARTS; attempt++) {
    const start = random();
    const found = search(
      ships,
      rules,
      (index, count) => (index + ((start * count) | 0)) % count,
      SEARCH_STEPS / RESTARTS,
    );
    if (found) return found;
  }
  return null;
}

function search(ships: readonly ShipClass[], rules: Rules, order: Order, budget: number): Place[] | null {
  const taken = new TakenCells(rules);
  const lists: (readonly Place[])[] = [];
  // Ships of one form are interchangeable, so each starts looking where the last one lies.
  const twinFollows = ships.map((ship, index) => index + 1 < ships.length && formOf(ship) === formOf(ships[index + 1]));
  const places: Place[] = [];
  let steps = budget;

  const placeFrom = (first: number): boolean => {
    const ship = places.length;
    if (ship === ships.length) return true;
    lists[ship] ??= placesOf(ships[ship], rules);
    const options = lists[ship];
    for (let index = first; index < options.length && steps > 0; index++, steps--) {
      const place = options[order(index, options.length)];
      if (!taken.admits(place)) continue;
      taken.toggle(place);
      places.push(place);
      if (placeFrom(twinFollows[ship] ? index + 1 : 0)) return true;
      places.pop();
      taken.toggle(place);
    }
    return false;
  };

  return placeFrom(0) ? places : null;
}
