import type { Rules } from "../../domain/rules/rules.ts";
import { chancePastAll, sum } from "../odds/belief.ts";
import { ClashTable } from "./clash-table.ts";
import type { ShipGroup } from "./ship-groups.ts";

/**
 * How the ships not yet hit get in each other's way, taken in pairs.
 * It sharpens the odds but wins no shots, so hints pay for it and moves do not.
 */
export class Crowding {
  /** `[a][b][i]`: the chance that a ship of group b leaves place i of group a free. */
  readonly #clear: readonly (readonly (readonly number[])[])[];
  /** The mean of that over all of a's unhit places. */
  readonly #meanClear: readonly (readonly number[])[];

  constructor(groups: readonly ShipGroup[], rules: Rules) {
    const tables = groups.map(
      ({ size, unhitPlaces }) =>
        new ClashTable(
          size,
          unhitPlaces,
          unhitPlaces.map(() => 1 / unhitPlaces.length),
          rules,
        ),
    );
    this.#clear = groups.map(({ unhitPlaces }) =>
      tables.map((table) => unhitPlaces.map((place) => table.chanceClearOf(place))),
    );
    this.#meanClear = this.#clear.map((byOther) => byOther.map((clear) => sum(clear) / (clear.length || 1)));
  }

  static cost(groups: readonly ShipGroup[]): number {
    return groups.length * sum(groups.map(({ unhitPlaces }) => unhitPlaces.length));
  }

  /** The chance that no two of these ships clash. */
  chanceApart(unhit: readonly number[]): number {
    let chance = 1;
    for (let a = 0; a < unhit.length; a++) {
      for (let b = 0; b < a; b++) chance *= chancePastAll(this.#meanClear[a][b], unhit[a] * unhit[b]);
      chance *= chancePastAll(this.#meanClear[a][a], (unhit[a] * (unhit[a] - 1)) / 2);
    }
    return chance;
  }

  /** The chance that the other ships leave one place free. */
  chanceFree(group: number, place: number, unhit: readonly number[]): number {
    let chance = 1;
    for (let other = 0; other < unhit.length; other++) {
      chance *= chancePastAll(this.#clear[group][other][place], unhit[other] - (other === group ? 1 : 0));
    }
    return chance;
  }
}
