import type { ShipClass } from "../../domain/rules/rules.ts";
import type { NumberedPlace } from "../knowledge/places.ts";

/** For ships of one form, the number of them that is expected in each of these places. */
export interface PlaceOdds {
  readonly size: number;
  readonly places: readonly NumberedPlace[];
  readonly chances: readonly number[];
}

/** Where the enemy's ships probably are. */
export interface Belief {
  /** For each cell, the chance that it holds a ship that has been hit. */
  readonly wounded: readonly number[];
  /** The ships that have not been hit. */
  readonly unhit: readonly PlaceOdds[];
}

/** For a ship, how much the opponent is thought to like each place in its list. */
export type Likings = (ship: ShipClass) => readonly number[];

/** It begins with a fraction, so that the engine stores it and its slices as plain floating-point numbers. */
const ZEROS = [0.5];

/** Filling one of these in a loop is faster than `map`, which stores fractions in a slower form. */
export function zeros(length: number): number[] {
  while (ZEROS.length <= length) ZEROS.push(0);
  return ZEROS.slice(1, length + 1);
}

export function addToCells(totals: number[], cells: readonly number[], amount: number): void {
  for (let index = 0; index < cells.length; index++) totals[cells[index]] += amount;
}

/** Adds to each cell's total the chance that one of these ships covers it, and returns the totals. */
export function addCover(totals: number[], { places, chances }: PlaceOdds): number[] {
  for (let index = 0; index < places.length; index++) addToCells(totals, places[index].cells, chances[index]);
  return totals;
}

/** For each cell, the chance that it holds any ship. */
export function oddsOf({ wounded, unhit }: Belief): number[] {
  return unhit.reduce(addCover, [...wounded]);
}

/** The belief that is `share` of the way from one to another. Both must list the same places. */
export function blend(from: Belief, to: Belief, share: number): Belief {
  const mix = (a: readonly number[], b: readonly number[]): number[] => {
    const mixed = zeros(a.length);
    for (let index = 0; index < a.length; index++) mixed[index] = a[index] + (b[index] - a[index]) * share;
    return mixed;
  };
  return {
    wounded: mix(from.wounded, to.wounded),
    unhit: from.unhit.map(({ size, places, chances }, i) => ({
      size,
      places,
      chances: mix(chances, to.unhit[i].chances),
    })),
  };
}

export function sum(values: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += values[index];
  return total;
}

/** The same proportions, adding up to `total`. */
export function scaledTo(total: number, weights: readonly number[]): number[] {
  const scale = total / (sum(weights) || 1);
  const scaled = zeros(weights.length);
  for (let index = 0; index < scaled.length; index++) scaled[index] = weights[index] * scale;
  return scaled;
}

/** The chance of getting past `count` ships, each with the chance `each`. A fraction is a ship that may be there. */
export function chancePastAll(each: number, count: number): number {
  let chance = 1;
  for (let left = count; left > 0; left--) chance *= left >= 1 ? each : 1 - left * (1 - each);
  return chance;
}

/** What an outcome with this chance adds to the entropy of a result, in nats. */
export function surprise(chance: number): number {
  return chance > 0 ? -chance * Math.log(chance) : 0;
}
