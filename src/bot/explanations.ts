import { clash } from "../domain/fleet/berth.ts";
import type { Budget } from "./budget.ts";
import type { Knowledge } from "./knowledge.ts";
import type { Spot } from "./spot.ts";
import type { Squadron } from "./squadron.ts";

/** Sets of wounds are bit masks. */
const MAX_WOUNDS = 30;

/** One ship of a squadron on one of its claims. */
export interface Berthing {
  readonly squadron: number;
  readonly spot: Spot;
  readonly woundMask: number;
}

/** One way to account for every wound: indexes into the berthings, and the ships of each squadron left unhit. */
export interface Explanation {
  readonly chosen: readonly number[];
  readonly unhit: readonly number[];
  /** How many ways there are to pick the ships from their squadrons. */
  readonly ways: number;
}

export interface Explanations {
  readonly berthings: readonly Berthing[];
  readonly all: readonly Explanation[];
}

/**
 * The explanations of the wounds, those with the fewest ships first, since each further ship makes one less likely.
 * Stops at the last number of ships that the budget can finish, and gives `null` if that explains nothing.
 */
export function explain(known: Knowledge, squadrons: readonly Squadron[], budget: Budget): Explanations | null {
  if (known.wounds.length > MAX_WOUNDS) return null;
  const berthings: Berthing[] = [];
  const startingAt: number[][] = known.wounds.map(() => []);
  squadrons.forEach(({ claims }, squadron) => {
    for (const { spot, wounds } of claims) {
      startingAt[wounds[0]].push(berthings.length);
      berthings.push({ squadron, spot, woundMask: wounds.reduce((mask, wound) => mask | (1 << wound), 0) });
    }
  });

  const unhit = squadrons.map(({ count }) => count);
  const chosen: number[] = [];
  const all: Explanation[] = [];
  const isClear = (spot: Spot): boolean => chosen.every((other) => !clash(spot, berthings[other].spot, known.rules));

  /** Covers the open wounds in every way that takes exactly `ships` more ships. False once the budget is spent. */
  const extend = (open: number, ships: number, ways: number): boolean => {
    if (open === 0 && ships === 0) {
      all.push({ chosen: chosen.slice(), unhit: unhit.slice(), ways });
      return budget.spend(squadrons.length * (squadrons.length + chosen.length));
    }
    if (open === 0 || ships === 0) return true;
    const options = startingAt[31 - Math.clz32(open & -open)];
    if (!budget.spend(options.length)) return false;
    for (const option of options) {
      const { squadron, spot, woundMask } = berthings[option];
      const fits = ships === 1 ? woundMask === open : (woundMask & ~open) === 0;
      if (!fits || unhit[squadron] === 0 || !isClear(spot)) continue;
      chosen.push(option);
      if (!extend(open & ~woundMask, ships - 1, ways * unhit[squadron]--)) return false;
      unhit[squadron]++;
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
  return all.length > 0 ? { berthings, all } : null;
}
