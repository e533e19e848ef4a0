// The ships that a layout leaves free are not drawn, which would add noise. Each is spread over all the room that the
// layout leaves it, with an allowance for the room that each pair of free ships takes from each other.
import { chancePastAll, scaledTo, sum, zeros } from "../odds/belief.ts";
import { type ClashBits, countBits } from "./clash-bits.ts";
import type { Problem } from "./clues.ts";
import type { LoneChance } from "./fit.ts";
import type { Layouts } from "./sampler.ts";

/** A group's free candidates that some layout leaves room for. */
interface Room {
  readonly group: number;
  /** Where the group's bits start in a row, and the candidates' bits from there on. */
  readonly firstWord: number;
  readonly bits: Int32Array;
  readonly size: number;
  /** By position in the group's list of places. */
  readonly chances: readonly number[];
}

export interface FreeShips {
  /** Each layout's share of all the whole layouts. They are all 0 if none can be finished. */
  readonly shares: readonly number[];
  /** For each group, the number of free ships that is expected in each place of its list. */
  readonly chances: readonly number[][];
}

/** A free ship's room is never quite ruled out by the allowance for pairs, which is only an estimate. */
const LEAST_CLEAR = 1e-6;

export function crowdingCost({ groups }: Problem, { words }: ClashBits): number {
  return sum(groups.map(({ free }) => free.length)) * words;
}

export function spreadFreeShips(
  problem: Problem,
  layouts: Layouts,
  bits: ClashBits,
  chanceOf: LoneChance,
  allowsForPairs: boolean,
): FreeShips {
  const rooms = problem.groups.map((_, group) => roomOf(problem, layouts, group, chanceOf)).filter((room) => !!room);
  const left = layouts.weights.map((_, layout) => rooms.map(({ group }) => layouts.shipsLeft(layout, group)));
  const hasPairs = allowsForPairs && layouts.mostShipsLeft() > 1;
  const clear = hasPairs ? rooms.map((room) => clearOfOthers(problem, room, rooms, bits)) : null;
  const meanClear = clear?.map((byOther, a) => byOther.map((chances) => sum(chances) / (rooms[a].size || 1)));

  const roomLeft = rooms.map((room, a) => left.map((ships, layout) => ships[a] && roomIn(layouts, layout, room)));
  const weights = layouts.weights.map((start, layout) => {
    const ships = left[layout];
    let weight = start;
    for (let a = 0; a < rooms.length; a++) {
      weight *= chancePastAll(roomLeft[a][layout], ships[a]);
      for (let b = 0; meanClear && b <= a && ships[a] > 0; b++)
        weight *= chancePastAll(meanClear[a][b], a === b ? (ships[a] * (ships[a] - 1)) / 2 : ships[a] * ships[b]);
    }
    return isAnyAfloat(layouts, layout, ships) ? weight : 0;
  });
  const shares = scaledTo(1, weights);

  const chances = problem.groups.map(({ placeCount }) => zeros(placeCount));
  rooms.forEach((room, a) => {
    const spread = chances[room.group];
    /** How many ships of each group are expected to be free beside one of this group. */
    const others = zeros(rooms.length);
    let expected = 0;
    for (let layout = 0; layout < shares.length; layout++) {
      const ships = shares[layout] * left[layout][a];
      if (ships === 0) continue;
      expected += ships;
      for (let b = 0; b < rooms.length; b++) others[b] += ships * (left[layout][b] - (a === b ? 1 : 0));
      addToRoom(layouts, layout, room, spread, ships / roomLeft[a][layout]);
    }
    for (let index = 0; index < spread.length; index++) {
      if (spread[index] === 0) continue;
      spread[index] *= room.chances[index];
      for (let b = 0; clear && b < rooms.length; b++)
        spread[index] *= chancePastAll(clear[a][b][index], others[b] / expected);
    }
    const scale = expected / (sum(spread) || 1);
    for (let index = 0; index < spread.length; index++) spread[index] *= scale;
  });
  return { shares, chances };
}

/** `null` if every layout has placed the whole group. */
function roomOf({ groups }: Problem, layouts: Layouts, group: number, chanceOf: LoneChance): Room | null {
  const { free, placeCount } = groups[group];
  const firstWord = layouts.firstBits[group] >> 5;
  const words = Math.ceil(placeCount / 32);
  const open = new Int32Array(words);
  let isFree = false;
  for (let layout = 0; layout < layouts.count; layout++) {
    if (layouts.shipsLeft(layout, group) === 0) continue;
    isFree = true;
    for (let word = 0; word < words; word++) open[word] |= ~layouts.rows[layout * layouts.stride + firstWord + word];
  }
  if (!isFree) return null;
  const bits = new Int32Array(words);
  const chances = zeros(placeCount);
  let size = 0;
  for (const candidate of free) {
    const { index } = candidate.place;
    if ((open[index >> 5] & (1 << index)) === 0) continue;
    bits[index >> 5] |= 1 << index;
    chances[index] = chanceOf(candidate);
    size++;
  }
  return { group, firstWord, bits, size, chances };
}

/** For each other room, and each place of this one, the share of the other room that the place leaves clear. */
function clearOfOthers({ groups }: Problem, room: Room, rooms: readonly Room[], bits: ClashBits): number[][] {
  const clear = rooms.map(() => zeros(room.chances.length));
  for (const { place } of groups[room.group].free) {
    if (room.chances[place.index] === 0) continue;
    const clashes = bits.clashesWith(place, 32 * room.firstWord + place.index);
    for (let other = 0; other < rooms.length; other++) {
      const { firstWord, bits: otherBits, size } = rooms[other];
      let clashing = 0;
      for (let word = 0; word < otherBits.length; word++) {
        const both = clashes[firstWord + word] & otherBits[word];
        if (both !== 0) clashing += countBits(both);
      }
      clear[other][place.index] = Math.max(LEAST_CLEAR, 1 - clashing / (size || 1));
    }
  }
  return clear;
}

function roomIn({ rows, stride }: Layouts, layout: number, { firstWord, bits, chances }: Room): number {
  let total = 0;
  for (let word = 0, at = layout * stride + firstWord; word < bits.length; word++, at++) {
    for (let open = bits[word] & ~rows[at]; open !== 0; open &= open - 1)
      total += chances[32 * word + 31 - Math.clz32(open & -open)];
  }
  return total;
}

function addToRoom({ rows, stride }: Layouts, layout: number, room: Room, totals: number[], amount: number): void {
  const { firstWord, bits } = room;
  for (let word = 0, at = layout * stride + firstWord; word < bits.length; word++, at++) {
    for (let open = bits[word] & ~rows[at]; open !== 0; open &= open - 1)
      totals[32 * word + 31 - Math.clz32(open & -open)] += amount;
  }
}

/** Where sinkings are silent, the game going on is all that says that a ship is left. */
function isAnyAfloat(layouts: Layouts, layout: number, shipsLeft: readonly number[]): boolean {
  for (let ship = layouts.placed[layout]; ship; ship = ship.earlier) if (!ship.candidate.isSunk) return true;
  return sum(shipsLeft) > 0;
}
