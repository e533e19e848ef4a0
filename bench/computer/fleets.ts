import {
  type FleetKind,
  type FleetSource,
  fleetsByWeight,
  fleetsOfKind,
  isAlongEdge,
  type Weight,
} from "../../src/arena/fleets.ts";
import { cellAt } from "../../src/domain/board/cell.ts";
import { cellNamesOf, cellsOf, clash, type Place, placesOf } from "../../src/domain/fleet/place.ts";
import { pick, shuffled } from "../../src/domain/random.ts";
import type { Result } from "../../src/domain/result.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";

export const CLASSIC = PRESETS.classic.rules;

export function accepted<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new Error(result.detail);
}

const ofKind = (kind: FleetKind): FleetSource => accepted(fleetsOfKind(kind, CLASSIC));
const weighted = (weight: Weight): FleetSource => accepted(fleetsByWeight(CLASSIC, weight));
const within = (place: Place, test: (row: number, col: number) => boolean): boolean =>
  cellsOf(place).every(({ row, col }) => test(row, col));

/** Any `count` of the ships lie along edges, and the others anywhere. */
function alongEdges(count: number): FleetSource {
  const sources = new Map<string, FleetSource>();
  return (random) => {
    const chosen = shuffled(CLASSIC.ships, random).slice(0, count);
    const key = CLASSIC.ships.map((ship) => chosen.includes(ship)).join();
    const source =
      sources.get(key) ?? weighted((place, ship) => Number(!chosen.includes(ship) || isAlongEdge(place, CLASSIC)));
    sources.set(key, source);
    return source(random);
  };
}

function sideBySide(a: Place, b: Place): boolean {
  const others = cellsOf(b);
  return !within(a, (row, col) => others.every((other) => Math.abs(row - other.row) + Math.abs(col - other.col) !== 1));
}

/** Each ship lies against an earlier one. */
const clustered: FleetSource = (random) => {
  const places: Place[] = [];
  while (places.length < CLASSIC.ships.length) {
    const place = pick(placesOf(CLASSIC.ships[places.length], CLASSIC), random);
    if (places.length > 0 && !places.some((other) => sideBySide(place, other))) continue;
    if (places.some((other) => clash(place, other, CLASSIC))) places.length = 0;
    else places.push(place);
  }
  return CLASSIC.ships.map(({ name }, ship) => ({ name, cells: cellNamesOf(places[ship]) }));
};

/** The ways of placing a classic fleet that the expert was tuned on. */
export const FLEET_KINDS: Readonly<Record<string, FleetSource>> = {
  Uniform: ofKind("uniform"),
  Human: ofKind("human"),
  "Not touching": ofKind("apart"),
  "Drawn to edges": ofKind("edges"),
  "Three on edges": alongEdges(3),
  "Longest three on edges": weighted((place, ship) =>
    Number(CLASSIC.ships.indexOf(ship) > 2 || isAlongEdge(place, CLASSIC)),
  ),
  "All on edges": alongEdges(5),
  Clustered: clustered,
};

const flat = weighted(({ pose }) => Number(pose.height === 1));
const upright = weighted(({ pose }) => Number(pose.width === 1));
const uniform = ofKind("uniform");

/** Other ordinary ways, which played no part in tuning. */
export const UNTUNED_KINDS: Readonly<Record<string, FleetSource>> = {
  "One on an edge": alongEdges(1),
  "Two on edges": alongEdges(2),
  "Smallest on an edge": weighted((place, { size }) => Number(size > 2 || isAlongEdge(place, CLASSIC))),
  "None on an edge": weighted((place) => Number(within(place, (row, col) => row % 9 > 0 && col % 9 > 0))),
  "One cell in from the edge": weighted((place) =>
    within(place, (row, col) => Math.min(row, col, 9 - row, 9 - col) === 1) ? 4 : 1,
  ),
  "Drawn to corners": weighted((place) => (within(place, (row, col) => row % 9 > 0 || col % 9 > 0) ? 1 : 6)),
  "All one way": (random) => pick([flat, upright], random)(random),
  "In one half": weighted((place) => Number(within(place, (row) => row < 5))),
  "Far apart": (random) => {
    for (;;) {
      const fleet = uniform(random);
      const cells = fleet.flatMap(({ name, cells }) => cells.map((cell) => ({ name, ...cellAt(cell) })));
      if (
        cells.every((a) =>
          cells.every((b) => a.name === b.name || Math.max(Math.abs(a.row - b.row), Math.abs(a.col - b.col)) > 2),
        )
      )
        return fleet;
    }
  },
};
