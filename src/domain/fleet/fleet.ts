import { quote } from "../format/text.ts";
import { isRecord } from "../input/guards.ts";
import { looseName, matchName } from "../input/names.ts";
import { accept, type Refusal, type Result, refuse } from "../result.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { type Berth, cellNamesOf, distanceBetween } from "./berth.ts";
import { parsePicture } from "./fleet-picture.ts";
import { type PlacementInput, parsePlace } from "./parse-place.ts";

export interface Ship {
  readonly name: string;
  /** Canonical names, from the top left. */
  readonly cells: readonly string[];
}

/** Ships in the rules' order. */
export type Fleet = readonly Ship[];

export type FleetChoice = Fleet | "random" | "later";

/** A word, a map from each ship's name to its place, a list of ships, or a picture with a string for each row. */
export type FleetInput =
  | "random"
  | "later"
  | Readonly<Record<string, PlacementInput>>
  | readonly { readonly name: string; readonly cells: PlacementInput | null }[]
  | readonly string[];

/** Enough to fix a fleet in one go, while a reply to nonsense stays short. */
const MAX_FAULTS_LISTED = 10;
const FORMS = `Send "random", a map from ship names to places, a list of {name, cells}, or a picture.`;

/** Reads a fleet and checks it against the rules. A refusal names the ships at fault. */
export function parseFleet(input: unknown, rules: Rules): Result<FleetChoice> {
  const word = matchName(input, ["random", "later"]);
  if (word) return accept(word);
  const faults: string[] = [];
  const berths = readBerths(input, rules, faults);
  const placed = [...berths];
  for (const [index, [ship, berth]] of placed.entries()) {
    for (const [other, taken] of placed.slice(0, index)) {
      const distance = distanceBetween(berth, taken);
      if (distance === 0) faults.push(`${ship.name} overlaps ${other.name}.`);
      if (distance === 1 && !rules.touching)
        faults.push(`${ship.name} touches ${other.name}; leave water between them.`);
    }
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

function readBerths(input: unknown, rules: Rules, faults: string[]): ReadonlyMap<ShipClass, Berth> {
  if (isRecord(input)) return placeByName(Object.entries(input), rules, faults);
  if (Array.isArray(input) && input.every(isListedShip)) {
    for (const { name, cells, size, sunk, ...others } of input) {
      for (const field of Object.keys(others))
        faults.push(`${quote(field)} is not a field of ${quote(name)}. Use "name" and "cells".`);
    }
    const places = input.map(({ name, cells }) => [name, cells] as const);
    return placeByName(places, rules, faults);
  }
  const isPicture = Array.isArray(input) && input.every((line) => typeof line === "string");
  const drawn = isPicture ? parsePicture(input, rules) : invalidFleet(`${quote(input)} is not a fleet. ${FORMS}`);
  if (drawn.ok) return drawn.value;
  faults.push(drawn.detail);
  return new Map();
}

function isListedShip(input: unknown): input is Record<string, unknown> & { name: string } {
  return isRecord(input) && typeof input.name === "string";
}

function placeByName(
  places: readonly (readonly [name: string, place: unknown])[],
  rules: Rules,
  faults: string[],
): Map<ShipClass, Berth> {
  const known = new Map(rules.ships.map((ship) => [looseName(ship.name), ship]));
  const named = new Set<ShipClass>();
  const berths = new Map<ShipClass, Berth>();
  for (const [name, place] of places) {
    const ship = known.get(looseName(name));
    if (!ship || named.has(ship)) {
      faults.push(ship ? `${ship.name} is placed twice.` : `There is no ship called ${quote(name)}.`);
      continue;
    }
    named.add(ship);
    const berth = parsePlace(place, ship.size, rules);
    if (berth.ok) berths.set(ship, berth.value);
    else faults.push(`${ship.name}: ${berth.detail}`);
  }
  const unplaced = rules.ships.flatMap((ship) => (named.has(ship) ? [] : [ship.name]));
  if (unplaced.length > 0 && !rules.partialFleet) faults.unshift(`The fleet lacks ${unplaced.join(", ")}.`);
  return berths;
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
