import { formOf } from "../../domain/fleet/pose.ts";
import type { Rules, ShipClass } from "../../domain/rules/rules.ts";
import { kept } from "../knowledge/kept.ts";
import { formsOf, type NumberedPlace, placeListOf } from "../knowledge/places.ts";
import { sum } from "../odds/belief.ts";

/** Numbers all the places of a fleet's ships, so that a set of them is a row of bits, and says which ones clash. */
export class ClashBits {
  /** The length of a row, in words of 32 bits. */
  readonly words: number;
  readonly #firstBits = new Map<string, number>();
  /** For each cell, the places that cover it. */
  readonly #covering: Int32Array;
  readonly #clashes: Int32Array[];
  readonly #touching: boolean;

  private constructor(rules: Rules) {
    const forms = formsOf(rules).map((ship) => [formOf(ship), placeListOf(ship, rules).all] as const);
    this.words = 0;
    for (const [form, places] of forms) {
      this.#firstBits.set(form, 32 * this.words);
      this.words += Math.ceil(places.length / 32);
    }
    this.#covering = new Int32Array(rules.rows * rules.cols * this.words);
    for (const [form, places] of forms) {
      for (const { cells, index } of places) {
        const bit = (this.#firstBits.get(form) ?? 0) + index;
        for (const cell of cells) this.#covering[cell * this.words + (bit >> 5)] |= 1 << bit;
      }
    }
    this.#clashes = new Array(32 * this.words);
    this.#touching = rules.touching;
  }

  static of(rules: Rules): ClashBits {
    return kept(rules, "clashes", () => new ClashBits(rules));
  }

  /** The steps that it takes to fill the whole table in, which also bounds its size. */
  static cost(rules: Rules): number {
    const lengths = formsOf(rules).map((ship) => placeListOf(ship, rules).length);
    const reach = formsOf(rules).map(({ size }, form) => lengths[form] * (rules.touching ? size : 3 * size + 6));
    return (sum(reach) * sum(lengths)) / 32;
  }

  /** The bit of a ship's first place, which starts a word. Its other places follow in the order of their list. */
  firstBitOf(ship: ShipClass): number {
    return this.#firstBits.get(formOf(ship)) ?? 0;
  }

  /** The places that no other ship can take while one lies at this place, which has this bit. */
  clashesWith(place: NumberedPlace, bit: number): Int32Array {
    if (!this.#clashes[bit]) {
      const { words } = this;
      const row = new Int32Array(words);
      for (const cell of this.#touching ? place.cells : place.around) {
        for (let word = 0; word < words; word++) row[word] |= this.#covering[cell * words + word];
      }
      this.#clashes[bit] = row;
    }
    return this.#clashes[bit];
  }
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
