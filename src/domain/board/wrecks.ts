import { cellNamesOf, headOf, type Place } from "../fleet/place.ts";
import { posesOf } from "../fleet/pose.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { cellAt, formatCell, isOnBoard } from "./cell.ts";
import type { Report } from "./report.ts";

/**
 * The places where each ship that was told as sunk by name may lie, from one seat's reports alone. A ship that is
 * left with one place is proven to lie there.
 */
export function wreckPlaces(rules: Rules, reports: readonly Report[]): Map<string, Place[]> {
  const wrecks = reports.flatMap(({ result, ship: name }, index) => {
    const ship = result === "sunk" && rules.ships.find((each) => each.name === name);
    return ship ? [{ name: ship.name, ways: waysToSink(ship, rules, reports, index) }] : [];
  });
  // A place is out if it would leave another wreck nowhere to lie, and each that goes may settle others.
  for (let changed = true; changed; ) {
    changed = false;
    for (const wreck of wrecks) {
      if (wreck.ways.length < 2) continue;
      const left = wreck.ways.filter(({ cells }) =>
        wrecks.every(
          (other) =>
            other === wreck ||
            other.ways.length === 0 ||
            other.ways.some((way) => !way.cells.some((at) => cells.includes(at))),
        ),
      );
      changed ||= left.length < wreck.ways.length;
      wreck.ways = left;
    }
  }
  return new Map(wrecks.map(({ name, ways }) => [name, ways.map(({ place }) => place)]));
}

/** A wreck lies over the shot that sank it and over earlier hits, unless that shot hit its head. */
function waysToSink(
  ship: ShipClass,
  rules: Rules,
  reports: readonly Report[],
  sinking: number,
): { place: Place; cells: string[] }[] {
  const { at } = reports[sinking];
  const { row, col } = cellAt(at);
  const couldBeOwn = (cell: string, isHeadHit: boolean): boolean => {
    const index = reports.findIndex((report) => report.at === cell);
    if (index < 0) return isHeadHit && isOnBoard(cellAt(cell), rules) && !rules.land.includes(cell);
    const report = reports[index];
    return (isHeadHit || index <= sinking) && report.result !== "miss" && (report.ship ?? ship.name) === ship.name;
  };
  return posesOf(ship, rules)
    .flatMap((pose) => pose.cells.map((cell): Place => ({ row: row - cell.row, col: col - cell.col, pose })))
    .map((place) => ({ place, cells: cellNamesOf(place), head: headOf(place) }))
    .filter(
      ({ cells, head }) => (!head || formatCell(head) === at) && cells.every((cell) => couldBeOwn(cell, head !== null)),
    );
}
