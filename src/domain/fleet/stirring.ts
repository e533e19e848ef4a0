import { type Cell, formatCell } from "../board/cell.ts";
import { type Random, randomBelow } from "../random.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { cellsOf, type Place, type Places, placeOf, placesOfEach, waterTest } from "./place.ts";
import { TakenCells } from "./taken-cells.ts";

/**
 * How many times each ship is moved. On `german` and `brazilian` the stirring forgets its start by a factor of about e in
 * every 10 rounds, so this leaves next to nothing of it. `npm run bench uniform` compares it with exact draws.
 */
const ROUNDS = 100;
/** How many random places a ship tries in one jump before it stays where it is. */
const JUMPS = 100;

/**
 * Turns one legal layout into a random one by many legal moves. Each move is as likely as the one that undoes it, so
 * the longer it runs, the nearer every layout comes to being equally likely.
 */
export function stir(ships: readonly ShipClass[], start: readonly Place[], rules: Rules, random: Random): Place[] {
  const places = randomMirror(ships, start, rules, random);
  const lists = placesOfEach(ships, rules);
  const isOnWater = waterTest(rules);
  const taken = new TakenCells(rules);
  for (const place of places) taken.toggle(place);

  const jump = (options: Places): Place | null => {
    for (let attempt = 0; attempt < JUMPS; attempt++) {
      const place = options.pick(random);
      if (taken.admits(place)) return place;
    }
    return null;
  };
  const nudge = ({ row, col, pose }: Place): Place | null => {
    const place = { row: row + randomBelow(3, random) - 1, col: col + randomBelow(3, random) - 1, pose };
    return isOnWater(place) && taken.admits(place) ? place : null;
  };

  for (let round = 0; round < ROUNDS; round++) {
    for (let ship = 0; ship < places.length; ship++) {
      taken.toggle(places[ship]);
      // Jumps mix an open board, and nudges a tight one.
      places[ship] = (random() < 0.5 ? jump(lists[ship]) : nudge(places[ship])) ?? places[ship];
      taken.toggle(places[ship]);
    }
  }
  return places;
}

/** The layout under one of the board's symmetries, which reach layouts that no single move can. */
function randomMirror(ships: readonly ShipClass[], places: readonly Place[], rules: Rules, random: Random): Place[] {
  const { rows, cols, orientation } = rules;
  const [flipRows, flipCols] = [random() < 0.5, random() < 0.5];
  const transpose = rows === cols && orientation === "any" && random() < 0.5;
  const mirror = ({ row, col }: Cell): string => {
    const [down, across] = [flipRows ? rows - 1 - row : row, flipCols ? cols - 1 - col : col];
    return formatCell(transpose ? { row: across, col: down } : { row: down, col: across });
  };
  const mirrored = places.map((place, ship) => placeOf(cellsOf(place).map(mirror), ships[ship], rules));
  // Land, or a shape that may not be turned, can make the mirror image illegal.
  return mirrored.every((place) => place !== null) ? mirrored : [...places];
}
