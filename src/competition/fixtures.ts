// Who plays whom in a round robin. The arena and hosted tournaments share it. Entrants are known by their number.
import type { Pair, SeatIndex } from "../domain/game/seat.ts";

/** Two entrants who are to play each other, by seat. */
export type Fixture = Pair<number>;

/** Every pair that `meet` allows, with the lower number in seat 0. */
export function fixturesOf(count: number, meet: (a: number, b: number) => boolean = () => true): Fixture[] {
  const fixtures: Fixture[] = [];
  for (let a = 0; a < count; a++) {
    for (let b = a + 1; b < count; b++) if (meet(a, b)) fixtures.push([a, b]);
  }
  return fixtures;
}

/** Each side fires first in every other game of a fixture. */
export function firstInGame(nth: number): SeatIndex {
  return nth % 2 === 0 ? 0 : 1;
}

/** Who wins the unplayed games of a fixture, given which of the two have dropped out. */
export function forfeitWinner([firstIsOut, secondIsOut]: Pair<boolean>): SeatIndex | null {
  return firstIsOut === secondIsOut ? null : firstIsOut ? 1 : 0;
}
