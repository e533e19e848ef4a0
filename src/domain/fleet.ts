import { type Berth, cellNamesOf, distanceBetween, fitsBoard } from "./berth.ts";
import { type CellInput, formatCell, formatRange, parseCell } from "./cell.ts";
import { accept, type Refusal, type Result, refuse } from "./result.ts";
import type { Rules, ShipClass } from "./rules.ts";
import { isRecord, looseKey, matchName, quote } from "./text.ts";

export interface Ship {
  readonly name: string;
  /** Canonical names, from the top left. */
  readonly cells: readonly string[];
}

/** Ships in the rules' order. */
export type Fleet = readonly Ship[];

export type FleetChoice = Fleet | "random" | "later";

export type PlacementInput =
  CellInput | { readonly at: CellInput; readonly direction?: "horizontal" | "vertical" | "h" | "v" };

/** A map from each ship's name to its top-left cell, or a word. */
export type FleetInput = "random" | "later" | Readonly<Record<string, PlacementInput>>;

/** Enough to fix a fleet in one go, while a reply to nonsense stays short. */
const MAX_FAULTS_LISTED = 10;

/**
 * Reads a fleet and checks it against the rules. A refusal names the ships at fault.
 * @example parseFleet({ "Patrol Boat": { at: "J9", direction: "v" } }, rules);
 */
export function parseFleet(input: unknown, rules: Rules): Result<FleetChoice> {
  const word = typeof input === "string" ? matchName(input, ["random", "later"]) : undefined;
  if (word) return accept(word);
  if (!isRecord(input)) {
    return invalidFleet(`${quote(input)} is not a fleet. Send "random", "later", or a map from ship names to cells.`);
  }

  const faults: string[] = [];
  const berths = new Map<ShipClass, Berth>();
  for (const [ship, placement] of matchShips(input, rules, faults)) {
    const berth = parsePlacement(placement, ship, rules);
    if (!berth.ok) {
      faults.push(`${ship.name}: ${berth.detail}`);
      continue;
    }
    for (const [other, taken] of berths) {
      const distance = distanceBetween(berth.value, taken);
      if (distance === 0) faults.push(`${ship.name} overlaps ${other.name}.`);
      if (distance === 1 && !rules.touching)
        faults.push(`${ship.name} touches ${other.name}; leave water between them.`);
    }
    berths.set(ship, berth.value);
  }

  if (faults.length > 0) {
    const unlisted = faults.splice(MAX_FAULTS_LISTED).length;
    return invalidFleet(faults.join(" ") + (unlisted > 0 ? ` And ${unlisted} more.` : ""));
  }
  return accept(
    rules.ships.flatMap((ship) => {
      const berth = berths.get(ship);
      return berth ? [{ name: ship.name, cells: cellNamesOf(berth) }] : [];
    }),
  );
}

function matchShips(input: Record<string, unknown>, rules: Rules, faults: string[]): Map<ShipClass, unknown> {
  const known = new Map(rules.ships.map((ship) => [looseKey(ship.name), ship]));
  const placements = new Map<ShipClass, unknown>();
  for (const [name, placement] of Object.entries(input)) {
    const ship = known.get(looseKey(name));
    if (!ship) faults.push(`There is no ship called ${quote(name)}.`);
    else if (placements.has(ship)) faults.push(`${ship.name} is placed twice.`);
    else placements.set(ship, placement);
  }
  const unplaced = rules.ships.flatMap((ship) => (placements.has(ship) ? [] : [ship.name]));
  if (unplaced.length > 0 && !rules.partialFleet) faults.unshift(`The fleet lacks ${unplaced.join(", ")}.`);
  return placements;
}

function parsePlacement(input: unknown, { size }: ShipClass, rules: Rules): Result<Berth> {
  const spelledOut = isRecord(input) && ("at" in input || "direction" in input);
  const { at, direction = "h", ...others } = spelledOut ? input : { at: input };
  const [stray] = Object.keys(others);
  if (stray !== undefined)
    return invalidFleet(`${quote(stray)} is not a field of a placement. Use "at" and "direction".`);

  const cell = parseCell(at, rules);
  if (!cell.ok) return cell;
  const heading = typeof direction === "string" && matchName(direction, ["horizontal", "h", "vertical", "v"]);
  if (!heading) return invalidFleet(`${quote(direction)} is not a direction. Use "horizontal" or "vertical".`);

  const berth = { ...cell.value, size, vertical: size > 1 && heading.startsWith("v") };
  if (berth.vertical && rules.orientation === "horizontal")
    return invalidFleet("these rules allow only horizontal ships.");
  if (fitsBoard(berth, rules)) return accept(berth);
  return invalidFleet(`${size} cells from ${formatCell(berth)} run off the board, which spans ${formatRange(rules)}.`);
}

export function invalidFleet(detail: string): Refusal {
  return refuse("invalid_fleet", detail, "fleet");
}

/** The text whose SHA-256 commits a seat to its fleet. */
export function commitmentText(salt: string, fleet: Fleet): string {
  return [salt, ...fleet.map((ship) => ship.cells.join())].join("|");
}

/** The ships of a view, once their cells are shown. */
export function revealedFleet(ships: readonly { name: string; cells: readonly string[] | null }[]): Fleet {
  return ships.map(({ name, cells }) => ({ name, cells: cells ?? [] }));
}
