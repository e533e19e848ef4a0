// What is worked out from a board and a fleet alone is kept, since every move of every such game needs it again.
import { formOf } from "../../domain/fleet/pose.ts";
import type { Rules } from "../../domain/rules/rules.ts";

/** All that is kept is in proportion to a fleet's places, and the budgets stop one game from using more than these. */
const MOST_PLACES_USED = 15_000;
const MOST_PLACES_KEPT = 2 * MOST_PLACES_USED;

interface Shelf {
  readonly places: number;
  readonly items: Map<string, unknown>;
}

/** By their rules' name, from the one that was used longest ago to the one that was used last. */
const shelves = new Map<string, Shelf>();
let lastUsed: Shelf | undefined;
/** Rules hold their shelf's name and not the shelf, or every room in memory would keep one alive. */
const names = new WeakMap<Rules, string>();

/** Gives the item of this name for rules with this board and these ships, and makes it if it is not kept. */
export function kept<Item>(rules: Rules, name: string, make: () => Item): Item {
  const { items } = shelfFor(rules);
  if (!items.has(name)) items.set(name, make());
  return items.get(name) as Item;
}

/** A game's things are only ever dropped together and for another game's, so no move has to make one of them twice. */
function shelfFor(rules: Rules): Shelf {
  const name = names.get(rules) ?? nameOf(rules);
  let shelf = shelves.get(name);
  if (!shelf) {
    const poses = [...new Map(rules.ships.map((ship) => [formOf(ship), ship.shape ? 8 : 3])).values()];
    const places = poses.reduce((total, each) => total + each * rules.rows * rules.cols, 100);
    shelf = { places: Math.min(MOST_PLACES_USED, places), items: new Map() };
    let total = [...shelves.values()].reduce((sum, other) => sum + other.places, shelf.places);
    for (const [oldest, other] of shelves) {
      if (total <= MOST_PLACES_KEPT) break;
      shelves.delete(oldest);
      total -= other.places;
    }
  }
  if (shelf !== lastUsed) {
    shelves.delete(name);
    shelves.set(name, shelf);
    lastUsed = shelf;
  }
  return shelf;
}

function nameOf(rules: Rules): string {
  const { rows, cols, orientation, diagonals, touching, touchCorners, land, ships } = rules;
  const name = [rows, cols, orientation, diagonals, touching, touchCorners, land, ships.map(formOf)].join(" ");
  names.set(rules, name);
  return name;
}
