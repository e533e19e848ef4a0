import { type Cell, formatCell, surroundings } from "../board/cell.ts";
import { plural } from "../format/text.ts";
import { initialOf } from "../input/names.ts";
import { accept, type Result, refuse } from "../result.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { isJoined } from "../rules/shape.ts";
import { hasShapes } from "../rules/traits.ts";
import { marksOf, type Picture } from "./picture-marks.ts";
import { type Place, placeOf } from "./place.ts";
import { drawnPose } from "./pose.ts";

const WATER = /^[.~0\s-]?$/;
const ADVICE = `Water is ".", "~", "-", "0" or a space, or without any of those the commonest mark. Give ships that touch different marks.`;
const MAX_SHIPS_LISTED = 40;

/** Equal marks that are joined to each other. The first cell is the first in reading order. */
interface Group {
  readonly mark: string;
  readonly cells: readonly string[];
}

/** Reads a fleet that is drawn. Ships of one form take the rules' names in reading order. */
export function parsePicture(picture: Picture, rules: Rules): Result<Map<ShipClass, Place>> {
  const marks = marksOf(picture, rules);
  if (!marks.ok) return marks;
  const all = marks.value.flat();
  const ownWater = all.some((mark) => WATER.test(mark)) ? undefined : commonestOf(all);
  if (ownWater === null)
    return refuse("invalid_fleet", `Two marks are equally common, so either could be the water. ${ADVICE}`);
  const groups = groupsIn(marks.value, (mark) => mark === ownWater || WATER.test(mark), rules);

  // The `letters` style has a water mark of its own, and its initials tell ships of one form apart.
  const byInitial = ownWater !== undefined && match(groups, rules, ({ name }, mark) => initialOf(name) === mark);
  const fleet = byInitial && byInitial.size === groups.length ? byInitial : match(groups, rules, () => true);
  if (fleet.size === groups.length && (rules.partialFleet || fleet.size === rules.ships.length)) return accept(fleet);
  return refuse("invalid_fleet", faultIn(groups, rules));
}

/** `null` on a tie. */
function commonestOf(marks: readonly string[]): string | null {
  const counts = new Map<string, number>();
  for (const mark of marks) counts.set(mark, (counts.get(mark) ?? 0) + 1);
  const [first, second] = [...counts].sort((a, b) => b[1] - a[1]);
  return first[1] === second?.[1] ? null : first[0];
}

function groupsIn(marks: readonly (readonly string[])[], isWater: (mark: string) => boolean, rules: Rules): Group[] {
  const corners =
    rules.diagonals || rules.ships.some(({ shape }) => shape && !isJoined(drawnPose(shape).cells, "edges"));
  const seen = new Set<string>();
  const take = (cell: Cell, mark: string): string[] => {
    const name = formatCell(cell);
    if (marks[cell.row][cell.col] !== mark || seen.has(name)) return [];
    seen.add(name);
    return [name, ...surroundings(cell, rules, corners).flatMap((next) => take(next, mark))];
  };
  return marks
    .flatMap((line, row) => line.map((mark, col) => ({ mark, cells: isWater(mark) ? [] : take({ row, col }, mark) })))
    .filter(({ cells }) => cells.length > 0);
}

/** Gives each group to the first ship left that may lie there. A shape goes before a straight ship, which has more ways to lie. */
function match(
  groups: readonly Group[],
  rules: Rules,
  suits: (ship: ShipClass, mark: string) => boolean,
): Map<ShipClass, Place> {
  const ships = rules.ships.toSorted((a, b) => Number(!a.shape) - Number(!b.shape));
  const fleet = new Map<ShipClass, Place>();
  for (const { mark, cells } of groups) {
    for (const ship of ships) {
      const place = ship.size === cells.length && !fleet.has(ship) && suits(ship, mark) && placeOf(cells, ship, rules);
      if (!place) continue;
      fleet.set(ship, place);
      break;
    }
  }
  return fleet;
}

function faultIn(groups: readonly Group[], rules: Rules): string {
  const areAllDrawn =
    groups.flatMap(({ cells }) => cells).length === rules.ships.reduce((sum, { size }) => sum + size, 0);
  const merged = groups.find(({ cells }) => !rules.ships.some((ship) => placeOf(cells, ship, rules)));
  if (areAllDrawn && merged && groups.length < rules.ships.length)
    return `Ships touch at ${merged.cells[0]} and have the same mark, so it is not clear where each ends. Give them different marks.`;
  for (const { cells } of groups) {
    const drawn = `The ship drawn at ${cells[0]}`;
    const ashore = cells.find((cell) => rules.land.includes(cell));
    if (ashore) return `${drawn} lies on ${ashore}, which is land. Draw land as water.`;
    if (rules.ships.some((ship) => placeOf(cells, ship, rules))) continue;
    const anyWay = { ...rules, orientation: "any" } as const;
    const turned = rules.ships.find((ship) => placeOf(cells, ship, anyWay));
    if (turned) return `${drawn} could be ${turned.name}, but these rules allow only horizontal ships.`;
    if (placeOf(cells, { name: "", size: cells.length }, anyWay)) continue;
    return `${drawn} is not straight${hasShapes(rules) ? ", and has none of the rules' shapes" : ""}. ${ADVICE}`;
  }
  const read = groups.slice(0, MAX_SHIPS_LISTED).map(({ cells }) => `${cells.length} at ${cells[0]}`);
  const found = groups.length === 0 ? "no ships" : `${plural(groups.length, "ship")}, of size ${read.join(", ")}`;
  const wanted = rules.ships.map(({ size, shape }) => (shape ? `${size} with a shape` : size)).join(", ");
  return `The picture shows ${found}. The rules' sizes are ${wanted}. ${ADVICE}`;
}
