import type { Rules } from "../domain/rules/rules.ts";
import { sum } from "./belief.ts";
import { ClashTable } from "./clash-table.ts";
import type { Squadron } from "./squadron.ts";

/**
 * How the ships not yet hit get in each other's way, taken in pairs.
 * It sharpens the odds but wins no shots, so hints pay for it and moves do not.
 */
export class Crowding {
  /** `[a][b][i]`: the chance that a ship of squadron b leaves hideout i of squadron a free. */
  readonly #clear: readonly (readonly (readonly number[])[])[];
  /** The same, over all of a's hideouts. */
  readonly #meanClear: readonly (readonly number[])[];

  constructor(squadrons: readonly Squadron[], rules: Rules) {
    const tables = squadrons.map(
      ({ size, hideouts }) =>
        new ClashTable(
          size,
          hideouts,
          hideouts.map(() => 1 / hideouts.length),
          rules,
        ),
    );
    this.#clear = squadrons.map(({ hideouts }) =>
      tables.map((table) => hideouts.map((spot) => table.chanceClearOf(spot))),
    );
    this.#meanClear = this.#clear.map((byOther) => byOther.map((clear) => sum(clear) / (clear.length || 1)));
  }

  static cost(squadrons: readonly Squadron[]): number {
    return squadrons.length * sum(squadrons.map(({ hideouts }) => hideouts.length));
  }

  /** The chance that no two of these ships clash. */
  chanceApart(unhit: readonly number[]): number {
    let chance = 1;
    for (let a = 0; a < unhit.length; a++) {
      for (let b = 0; b < a; b++) chance *= pastAll(this.#meanClear[a][b], unhit[a] * unhit[b]);
      chance *= pastAll(this.#meanClear[a][a], (unhit[a] * (unhit[a] - 1)) / 2);
    }
    return chance;
  }

  /** The chance that the other ships leave one hideout free. */
  chanceFree(squadron: number, hideout: number, unhit: readonly number[]): number {
    let chance = 1;
    for (let other = 0; other < unhit.length; other++) {
      chance *= pastAll(this.#clear[squadron][other][hideout], unhit[other] - (other === squadron ? 1 : 0));
    }
    return chance;
  }
}

/** The chance of getting past `count` ships, each with the chance `each`. A fraction is a ship that may be there. */
function pastAll(each: number, count: number): number {
  let chance = 1;
  for (let left = count; left > 0; left--) chance *= left >= 1 ? each : 1 - left * (1 - each);
  return chance;
}
