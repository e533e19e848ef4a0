import { type FleetKind, type FleetSource, fleetsByLiking, fleetsOfKind, type Liking } from "../../src/arena/fleets.ts";
import { ALONG_EDGE, shoreOf } from "../../src/bot/spot.ts";
import { cellAt } from "../../src/domain/board/cell.ts";
import { type Berth, berthOf, cellNamesOf, clash, distanceBetween, randomBerth } from "../../src/domain/fleet/berth.ts";
import { pick, shuffled } from "../../src/domain/random.ts";
import type { Result } from "../../src/domain/result.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";

export const CLASSIC = PRESETS.classic.rules;

export function accepted<T>(result: Result<T>): T {
  if (result.ok) return result.value;
  throw new Error(result.detail);
}

const ofKind = (kind: FleetKind): FleetSource => accepted(fleetsOfKind(kind, CLASSIC));
const liking = (like: Liking): FleetSource => accepted(fleetsByLiking(CLASSIC, like));
const isAlongEdge = (berth: Berth): boolean => shoreOf(berth, CLASSIC) === ALONG_EDGE;
const within = (berth: Berth, test: (row: number, col: number) => boolean): boolean =>
  cellNamesOf(berth)
    .map(cellAt)
    .every(({ row, col }) => test(row, col));

/** Any `count` of the ships lie along edges, and the others anywhere. */
function alongEdges(count: number): FleetSource {
  const sources = new Map<string, FleetSource>();
  return (random) => {
    const chosen = shuffled(CLASSIC.ships, random).slice(0, count);
    const key = CLASSIC.ships.map((ship) => chosen.includes(ship)).join();
    const source = sources.get(key) ?? liking((berth, ship) => Number(!chosen.includes(ship) || isAlongEdge(berth)));
    sources.set(key, source);
    return source(random);
  };
}

function sideBySide(a: Berth, b: Berth): boolean {
  const others = cellNamesOf(b).map(cellAt);
  return !within(a, (row, col) => others.every((other) => Math.abs(row - other.row) + Math.abs(col - other.col) !== 1));
}

/** Each ship lies against an earlier one. */
const clustered: FleetSource = (random) => {
  const berths: Berth[] = [];
  while (berths.length < CLASSIC.ships.length) {
    const berth = randomBerth(CLASSIC.ships[berths.length].size, CLASSIC, random);
    if (berths.length > 0 && !berths.some((other) => sideBySide(berth, other))) continue;
    if (berths.some((other) => clash(berth, other, CLASSIC))) berths.length = 0;
    else berths.push(berth);
  }
  return CLASSIC.ships.map(({ name }, ship) => ({ name, cells: cellNamesOf(berths[ship]) }));
};

/** The ways of placing a classic fleet that the expert was tuned on. */
export const FLEET_KINDS: Readonly<Record<string, FleetSource>> = {
  Uniform: ofKind("uniform"),
  Human: ofKind("human"),
  "Not touching": ofKind("apart"),
  "Drawn to edges": ofKind("edges"),
  "Three on edges": alongEdges(3),
  "Longest three on edges": liking((berth, ship) => Number(CLASSIC.ships.indexOf(ship) > 2 || isAlongEdge(berth))),
  "All on edges": alongEdges(5),
  Clustered: clustered,
};

const flat = liking(({ vertical }) => Number(!vertical));
const upright = liking(({ vertical }) => Number(vertical));
const uniform = ofKind("uniform");

/** Other ordinary ways, which played no part in tuning. */
export const UNTUNED_KINDS: Readonly<Record<string, FleetSource>> = {
  "One on an edge": alongEdges(1),
  "Two on edges": alongEdges(2),
  "Smallest on an edge": liking((berth, { size }) => Number(size > 2 || isAlongEdge(berth))),
  "None on an edge": liking((berth) => Number(within(berth, (row, col) => row % 9 > 0 && col % 9 > 0))),
  "One cell in from the edge": liking((berth) =>
    within(berth, (row, col) => Math.min(row, col, 9 - row, 9 - col) === 1) ? 4 : 1,
  ),
  "Drawn to corners": liking((berth) => (within(berth, (row, col) => row % 9 > 0 || col % 9 > 0) ? 1 : 6)),
  "All one way": (random) => pick([flat, upright], random)(random),
  "In one half": liking((berth) => Number(within(berth, (row) => row < 5))),
  "Far apart": (random) => {
    for (;;) {
      const fleet = uniform(random);
      const berths = fleet.map(({ cells }) => berthOf(cells));
      if (berths.every((berth, at) => berths.slice(0, at).every((other) => distanceBetween(berth, other) > 2)))
        return fleet;
    }
  },
};
