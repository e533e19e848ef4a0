import { formOf } from "../../domain/fleet/pose.ts";
import type { Rules, ShipClass } from "../../domain/rules/rules.ts";
import { type NumberedPlace, placeListOf } from "../knowledge/places.ts";

/** The tables of recent rules are kept, up to this many bytes if they were all filled in. */
const MAX_BYTES_KEPT = 8_000_000;
const kept = { tables: new Map<string, ClashBits>(), bytes: 0 };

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
    const forms = [...new Map(rules.ships.map((ship) => [formOf(ship), placeListOf(ship, rules).all]))];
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
    const { rows, cols, orientation, diagonals, touching, touchCorners, land, ships } = rules;
    const name = [rows, cols, orientation, diagonals, touching, touchCorners, land, ships.map(formOf)].join(" ");
    let table = kept.tables.get(name);
    if (!table) {
      table = new ClashBits(rules);
      if (kept.bytes > MAX_BYTES_KEPT) Object.assign(kept, { tables: new Map(), bytes: 0 });
      kept.tables.set(name, table);
      kept.bytes += 4 * table.words * (32 * table.words + rows * cols) + 200 * 32 * table.words;
    }
    return table;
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
