import { clash } from "../../domain/fleet/place.ts";
import type { Knowledge } from "../knowledge/knowledge.ts";
import type { NumberedPlace } from "../knowledge/places.ts";
import type { Budget } from "../odds/budget.ts";
import type { ShipGroup } from "./ship-groups.ts";

/** A set of wounds is a bit mask, which has room for this many. */
const MAX_WOUNDS = 30;

/** One ship of a group on one of its wounded places. */
export interface Option {
  readonly group: number;
  readonly place: NumberedPlace;
  readonly woundMask: number;
}

/** One way to account for every wound: indexes into the options, and the ships of each group left unhit. */
export interface Explanation {
  readonly chosen: readonly number[];
  readonly unhit: readonly number[];
  /** How many ways there are to pick the ships from their groups. */
  readonly ways: number;
}

export interface Explanations {
  readonly options: readonly Option[];
  readonly all: readonly Explanation[];
}

/**
 * The explanations of the wounds, those with the fewest ships first, since each further ship makes one less likely.
 * Stops at the last number of ships that the budget can finish, and gives `null` if that explains nothing.
 */
export function explain(known: Knowledge, groups: readonly ShipGroup[], budget: Budget): Explanations | null {
  if (known.wounds.length > MAX_WOUNDS) return null;
  const options: Option[] = [];
  const startingAt: number[][] = known.wounds.map(() => []);
  groups.forEach(({ woundedPlaces }, group) => {
    for (const { place, wounds } of woundedPlaces) {
      startingAt[wounds[0]].push(options.length);
      options.push({ group, place, woundMask: wounds.reduce((mask, wound) => mask | (1 << wound), 0) });
    }
  });

  const unhit = groups.map(({ count }) => count);
  const chosen: number[] = [];
  const all: Explanation[] = [];
  const isClear = (place: NumberedPlace): boolean =>
    chosen.every((other) => !clash(place, options[other].place, known.rules));

  /** Covers the open wounds in every way that takes exactly `ships` more ships. False once the budget is spent. */
  const extend = (open: number, ships: number, ways: number): boolean => {
    if (open === 0 && ships === 0) {
      all.push({ chosen: chosen.slice(), unhit: unhit.slice(), ways });
      return budget.spend(groups.length * (groups.length + chosen.length));
    }
    if (open === 0 || ships === 0) return true;
    const next = startingAt[31 - Math.clz32(open & -open)];
    // Each option is also set against the ships that are chosen already.
    if (!budget.spend(next.length * Math.max(1, chosen.length))) return false;
    for (const option of next) {
      const { group, place, woundMask } = options[option];
      const fits = ships === 1 ? woundMask === open : (woundMask & ~open) === 0;
      if (!fits || unhit[group] === 0 || !isClear(place)) continue;
      chosen.push(option);
      if (!extend(open & ~woundMask, ships - 1, ways * unhit[group]--)) return false;
      unhit[group]++;
      chosen.pop();
    }
    return true;
  };

  const mostShips = Math.min(known.wounds.length, known.afloat.length + known.unlocated.length);
  for (let ships = 0; ships <= mostShips; ships++) {
    const finished = all.length;
    if (extend(2 ** known.wounds.length - 1, ships, 1)) continue;
    all.length = finished;
    break;
  }
  return all.length > 0 ? { options, all } : null;
}
