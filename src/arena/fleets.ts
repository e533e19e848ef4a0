// What measured bots shoot at.

import { ALONG_EDGE, shoreOf } from "../bot/spot.ts";
import { cellAt } from "../domain/board/cell.ts";
import { type Berth, cellNamesOf, countBerths, nthBerth } from "../domain/fleet/berth.ts";
import { type Fleet, parseFleet } from "../domain/fleet/fleet.ts";
import { Occupancy } from "../domain/fleet/occupancy.ts";
import { randomFleet, shipsToDeploy } from "../domain/fleet/random-fleet.ts";
import { quote } from "../domain/format/text.ts";
import { type Random, seededRandom } from "../domain/random.ts";
import { accept, type Result, refuse } from "../domain/result.ts";
import { faultInShips } from "../domain/rules/parse-rules.ts";
import type { Rules, ShipClass } from "../domain/rules/rules.ts";
import { HUMAN_WEIGHTS } from "./human-weights.ts";
import { isBody } from "./protocol.ts";

export const FLEET_KINDS = ["uniform", "apart", "edges", "human"] as const;

export type FleetKind = (typeof FLEET_KINDS)[number];

export type FleetSource = (random: Random) => Fleet;

/** How much a player likes a place for one of their ships. */
export type Liking = (berth: Berth, ship: ShipClass) => number;

const EDGE_PULL = 4;
/** Rules that pass the trial are all but sure to find a fleet within the larger bound, every time. */
const TRIAL = { fleets: 5, attempts: 100_000 };
const MAX_ATTEMPTS = 20_000_000;

export function fleetsOfKind(kind: FleetKind, rules: Rules): Result<FleetSource> {
  if (kind === "uniform") return accept((random) => randomFleet(rules, random));
  if (kind === "edges") return fleetsByLiking(rules, (berth) => (shoreOf(berth, rules) === ALONG_EDGE ? EDGE_PULL : 1));
  if (kind === "apart") {
    const apart = { ...rules, touching: false };
    if (faultInShips(apart)) return refuse("invalid_rules", "These ships cannot be kept apart on this board.");
    return accept((random) => randomFleet(apart, random));
  }
  if (rules.rows !== 10 || rules.cols !== 10) return refuse("invalid_rules", "It is known only for a 10×10 board.");
  return fleetsByLiking(rules, (berth) =>
    cellNamesOf(berth)
      .map(cellAt)
      .reduce((product, { row, col }) => product * HUMAN_WEIGHTS[row][col], 1),
  );
}

/** Draws each ship's place in proportion to its liking, and starts again at a clash. */
export function fleetsByLiking(rules: Rules, liking: Liking): Result<FleetSource> {
  const pickers = new Map(rules.ships.map((ship) => [ship, pickerFor(ship, rules, liking)]));
  const occupancy = new Occupancy(rules);
  const draw = (random: Random, attempts: number): Fleet | undefined => {
    const ships = shipsToDeploy(rules, random);
    for (let attempt = 0; attempt < attempts; attempt++) {
      const berths: Berth[] = [];
      occupancy.clear();
      for (const ship of ships) {
        const berth = pickers.get(ship)?.(random);
        if (!berth || !occupancy.admits(berth)) break;
        occupancy.toggle(berth);
        berths.push(berth);
      }
      if (berths.length === ships.length)
        return ships.map(({ name }, at) => ({ name, cells: cellNamesOf(berths[at]) }));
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

function pickerFor(ship: ShipClass, rules: Rules, liking: Liking): (random: Random) => Berth | undefined {
  const berths = Array.from({ length: countBerths(ship.size, rules) }, (_, index) => nthBerth(index, ship.size, rules));
  let total = 0;
  const totals = berths.map((berth) => {
    total += liking(berth, ship);
    return total;
  });
  return (random) => {
    const draw = random() * total;
    return berths[totals.findIndex((upTo) => upTo > draw)];
  };
}

/** A layout as JSON on each line. Blank lines are passed over. */
export function parseFleetLines(text: string, rules: Rules): Result<Fleet[]> {
  const fleets: Fleet[] = [];
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const fleet = parseLayout(line.trim(), rules);
    if (!fleet.ok) return refuse("invalid_fleet", `line ${index + 1}: ${fleet.detail}`);
    fleets.push(fleet.value);
  }
  return fleets.length > 0 ? accept(fleets) : refuse("invalid_fleet", "it holds no fleet.");
}

function parseLayout(line: string, rules: Rules): Result<Fleet> {
  let json: unknown;
  try {
    json = JSON.parse(line);
  } catch {
    return refuse("invalid_fleet", `${quote(line)} is not JSON. Each line holds one whole layout.`);
  }
  const fleet = parseFleet(isBody(json, "fleet") ? json.fleet : json, rules);
  if (!fleet.ok) return fleet;
  return typeof fleet.value === "string"
    ? refuse("invalid_fleet", `"${fleet.value}" is not a layout.`)
    : accept(fleet.value);
}
