// Builds layouts that meet the clues, one ship at a time and many side by side. At each step every layout is extended
// in every way. While the results are few enough they are all kept, so the count is exact. Past that, a weighted
// sample of them goes on, which leaves the count right on average.
import { type Random, seededRandom } from "../../domain/random.ts";
import type { Budget } from "../odds/budget.ts";
import type { ClashBits } from "./clash-bits.ts";
import type { Candidate, Problem } from "./clues.ts";
import { countOf, type LoneChance } from "./fit.ts";

/** The ships of a layout, as a list that shares its tail with the layouts that it grew from. */
export interface Placed {
  readonly candidate: Candidate;
  readonly earlier: Placed | null;
}

/**
 * Ways to extend layouts, as lists side by side: the layout, the position of the candidate that is added to it, and
 * the weight. There may be hundreds of thousands, which are too many for an object each.
 */
class Extensions {
  readonly layouts: Int32Array;
  readonly added: Int32Array;
  readonly weights: Float64Array;
  count = 0;

  constructor(most: number) {
    const buffer = new ArrayBuffer(16 * most);
    this.weights = new Float64Array(buffer, 0, most);
    this.layouts = new Int32Array(buffer, 8 * most, most);
    this.added = new Int32Array(buffer, 12 * most, most);
  }

  add(layout: number, added: number, weight: number): void {
    this.layouts[this.count] = layout;
    this.added[this.count] = added;
    this.weights[this.count++] = weight;
  }
}

/** In place of a candidate's position, for a layout that goes on as it is. */
const NOTHING = -1;
/** Weighing a candidate for a step of the sampler takes about as long as trying it in this many layouts. */
const STEPS_TO_WEIGH = 4;

/** The sampler has a stream of its own, so that the same shots always give the same odds. */
const SEED = "5a3c96e1d2b4870f1e2d3c4b5a697887";

/** Weighted layouts in which some ships have places and the others are still free. */
export class Layouts {
  weights: number[] = [1];
  placed: (Placed | null)[] = [null];
  /**
   * A row for each layout: the bits of the places that its ships block, then how many ships of each group it has left,
   * and then the count that each clue still needs.
   */
  rows: Int32Array;
  readonly stride: number;
  readonly firstBits: readonly number[];
  readonly #problem: Problem;
  readonly #bits: ClashBits;
  readonly #chanceOf: LoneChance;
  readonly #needsAt: number;
  #random: Random | undefined;

  constructor(problem: Problem, bits: ClashBits, chanceOf: LoneChance) {
    const { groups, clues } = problem;
    this.#problem = problem;
    this.#bits = bits;
    this.#chanceOf = chanceOf;
    this.#needsAt = bits.words + groups.length;
    this.stride = this.#needsAt + clues.length;
    this.firstBits = groups.map(({ ship }) => bits.firstBitOf(ship));
    this.rows = new Int32Array(this.stride);
    this.rows.set([...groups.map(({ count }) => count), ...clues.map(({ need }) => need)], bits.words);
  }

  get count(): number {
    return this.weights.length;
  }

  shipsLeft(layout: number, group: number): number {
    return this.rows[layout * this.stride + this.#bits.words + group];
  }

  mostShipsLeft(): number {
    let most = 0;
    for (let layout = 0; layout < this.count; layout++) {
      let ships = 0;
      for (let group = 0; group < this.firstBits.length; group++) ships += this.shipsLeft(layout, group);
      most = Math.max(most, ships);
    }
    return most;
  }

  /** Meets every clue, those with the fewest candidates first. False if the budget or the layouts run out. */
  meetClues(width: number, budget: Budget): boolean {
    const { groups, clues } = this.#problem;
    const tasks = [
      ...clues.map(({ candidates }, clue) => ({ candidates, clue, column: this.#needsAt + clue })),
      // A group with no free candidates must be placed here, whether or not a clue is still waiting for it.
      ...groups.flatMap(({ tied, free }, group) =>
        free.length > 0 ? [] : [{ candidates: tied, clue: null, column: this.#bits.words + group }],
      ),
    ].sort((a, b) => a.candidates.length - b.candidates.length);

    for (const { candidates, clue, column } of tasks) {
      for (let waiting = this.#waitingFor(column); waiting > 0; waiting = this.#waitingFor(column)) {
        if (!budget.spend((waiting + STEPS_TO_WEIGH) * candidates.length)) return false;
        const extensions = this.#extend(candidates, column, clue);
        if (!budget.spend(Math.min(width, extensions.count) * this.stride + 2 * extensions.count)) return false;
        this.#keep(extensions.count > width ? this.#sample(extensions, width) : extensions, candidates);
      }
    }
    return this.count > 0;
  }

  /** Places one more ship of a group in every way, unless that could make more than `most` layouts. */
  placeFreeShip(group: number, most: number, budget: Budget): boolean {
    const { free } = this.#problem.groups[group];
    const column = this.#bits.words + group;
    const tries = this.#waitingFor(column) * free.length;
    if (tries === 0 || tries > 4 * most || !budget.spend(tries)) return false;
    const extensions = this.#extend(free, column, null);
    if (extensions.count > most || !budget.spend(extensions.count * this.stride)) return false;
    this.#keep(extensions, free);
    return true;
  }

  #waitingFor(column: number): number {
    let waiting = 0;
    for (let at = column; at < this.rows.length; at += this.stride) if (this.rows[at] > 0) waiting++;
    return waiting;
  }

  /** Adds each candidate that fits to each layout in which the count at `column` is not yet 0. */
  #extend(candidates: readonly Candidate[], column: number, clue: number | null): Extensions {
    const { rows, stride, firstBits } = this;
    const [leftAt, needsAt] = [this.#bits.words, this.#needsAt];
    const extensions = new Extensions(this.count + this.#waitingFor(column) * candidates.length);
    const bits = candidates.map(({ group, place }) => firstBits[group] + place.index);
    // Several ships that share a clue are reached in every order, and these shares of its need add up to 1.
    const shares = candidates.map((each) => this.#chanceOf(each) * (clue === null ? 1 : countOf(clue, each.clues)));

    for (let layout = 0, row = 0; layout < this.count; layout++, row += stride) {
      const need = rows[row + column];
      if (need === 0) {
        extensions.add(layout, NOTHING, this.weights[layout]);
        continue;
      }
      const weight = this.weights[layout] / need;
      for (let index = 0; index < candidates.length; index++) {
        if (rows[row + (bits[index] >> 5)] & (1 << bits[index])) continue;
        const { group, clues } = candidates[index];
        const ships = rows[row + leftAt + group];
        if (ships === 0) continue;
        let fits = true;
        for (let own = 0; own < clues.length; own++) if (--rows[row + needsAt + clues[own]] < 0) fits = false;
        for (let own = 0; own < clues.length; own++) rows[row + needsAt + clues[own]]++;
        if (fits) extensions.add(layout, index, weight * ships * shares[index]);
      }
    }
    return extensions;
  }

  /** Keeps each heavy extension as it is, and one from each equal slice of the weight of the others. */
  #sample(extensions: Extensions, width: number): Extensions {
    const { layouts, added, weights, count } = extensions;
    this.#random ??= seededRandom(SEED);
    let slice = Number.POSITIVE_INFINITY;
    for (let round = 0; round < 3; round++) {
      let light = 0;
      let heavy = 0;
      for (let index = 0; index < count; index++) {
        if (weights[index] < slice) light += weights[index];
        else heavy++;
      }
      slice = light / Math.max(1, width - heavy);
    }

    // Those that are kept are moved to the front of the same lists.
    extensions.count = 0;
    let passed = 0;
    let slices = 0;
    let next = this.#random() * slice;
    for (let index = 0; index < count; index++) {
      let weight = weights[index];
      if (weight < slice) {
        passed += weight;
        for (weight = 0; next < passed; next = (++slices + this.#random()) * slice) weight += slice;
      }
      if (weight > 0) extensions.add(layouts[index], added[index], weight);
    }
    return extensions;
  }

  #keep({ layouts, added, weights, count }: Extensions, candidates: readonly Candidate[]): void {
    const { rows: before, stride } = this;
    const { words } = this.#bits;
    const rows = new Int32Array(count * stride);
    this.placed = Array.from({ length: count }, (_, index) => {
      const from = layouts[index] * stride;
      const to = index * stride;
      const earlier = this.placed[layouts[index]];
      for (let column = 0; column < stride; column++) rows[to + column] = before[from + column];
      if (added[index] === NOTHING) return earlier;
      const candidate = candidates[added[index]];
      const { group, place, clues } = candidate;
      const clashes = this.#bits.clashesWith(place, this.firstBits[group] + place.index);
      for (let word = 0; word < words; word++) rows[to + word] |= clashes[word];
      rows[to + words + group]--;
      for (const clue of clues) rows[to + this.#needsAt + clue]--;
      return { candidate, earlier };
    });
    this.rows = rows;
    this.weights = Array.from(weights.subarray(0, count));
  }
}
