// The kinds of fleet that measured bots shoot at.
import type { Cell, Size } from "../domain/board/cell.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import { cellNamesOf, cellsOf, type Place, placesOf } from "../domain/fleet/place.ts";
import { randomFleet, shipsToDeploy } from "../domain/fleet/random-fleet.ts";
import { TakenCells } from "../domain/fleet/taken-cells.ts";
import { type Random, seededRandom } from "../domain/random.ts";
import { accept, type Result, refuse } from "../domain/result.ts";
import { faultInRules } from "../domain/rules/check-rules.ts";
import type { Rules, ShipClass } from "../domain/rules/rules.ts";
import { HUMAN_WEIGHTS } from "./human-weights.ts";

export const FLEET_KINDS = ["uniform", "apart", "edges", "human"] as const;

export type FleetKind = (typeof FLEET_KINDS)[number];

export type FleetSource = (random: Random) => Fleet;

/** How likely a ship is to take a place, compared with its other places. */
export type Weight = (place: Place, ship: ShipClass) => number;

const EDGE_WEIGHT = 4;
/** A few fleets are drawn as a trial. If each takes under this many attempts, no later one will need MAX_ATTEMPTS. */
const TRIAL = { fleets: 5, attempts: 100_000 };
const MAX_ATTEMPTS = 20_000_000;

export function fleetsOfKind(kind: FleetKind, rules: Rules): Result<FleetSource> {
  if (kind === "uniform") return accept((random) => randomFleet(rules, random));
  if (kind === "edges") return fleetsByWeight(rules, (place) => (isAlongEdge(place, rules) ? EDGE_WEIGHT : 1));
  if (kind === "apart") {
    const apart = { ...rules, touching: false, touchCorners: false, diagonals: false };
    if (faultInRules(apart)) return refuse("invalid_rules", "These ships cannot be kept apart on this board.");
    return accept((random) => randomFleet(apart, random));
  }
  if (rules.rows !== 10 || rules.cols !== 10) return refuse("invalid_rules", "It is known only for a 10×10 board.");
  return fleetsByWeight(rules, (place) =>
    cellsOf(place).reduce((product, { row, col }) => product * HUMAN_WEIGHTS[row][col], 1),
  );
}

/** Whether a ship lies along an edge, and does not only touch it with one end. */
export function isAlongEdge(place: Place, { rows, cols }: Size): boolean {
  const cells = cellsOf(place);
  const along = (isOnEdge: (cell: Cell) => boolean): boolean =>
    cells.filter(isOnEdge).length >= Math.min(2, cells.length);
  return (
    [0, rows - 1].some((edge) => along(({ row }) => row === edge)) ||
    [0, cols - 1].some((edge) => along(({ col }) => col === edge))
  );
}

/** Draws each ship's place in proportion to its weight, and starts again at a clash. */
export function fleetsByWeight(rules: Rules, weight: Weight): Result<FleetSource> {
  const pickers = new Map(rules.ships.map((ship) => [ship, pickerFor(ship, rules, weight)]));
  const taken = new TakenCells(rules);
  const draw = (random: Random, attempts: number): Fleet | undefined => {
    const ships = shipsToDeploy(rules, random);
    for (let attempt = 0; attempt < attempts; attempt++) {
      const places: Place[] = [];
      taken.clear();
      for (const ship of ships) {
        const place = pickers.get(ship)?.(random);
        if (!place || !taken.admits(place)) break;
        taken.toggle(place);
        places.push(place);
      }
      if (places.length === ships.length)
        return ships.map(({ name }, at) => ({ name, cells: cellNamesOf(places[at]) }));
    }
    return undefined;
  };

  const crowded = "The board is too crowded to draw such fleets.";
  const trial = seededRandom("0".repeat(32));
  for (let fleet = 0; fleet < TRIAL.fleets; fleet++)
    if (!draw(trial, TRIAL.attempts)) return refuse("invalid_rules", crowded);
  return accept((random) => {
    const fleet = draw(random, MAX_ATTEMPTS);
    if (fleet) return fleet;
    throw new Error(crowded);
  });
}

function pickerFor(ship: ShipClass, rules: Rules, weight: Weight): (random: Random) => Place | undefined {
  const places = placesOf(ship, rules);
  let total = 0;
  const totals = places.map((place) => {
    total += weight(place, ship);
    return total;
  });
  return (random) => {
    const draw = random() * total;
    return places[totals.findIndex((upTo) => upTo > draw)];
  };
}
