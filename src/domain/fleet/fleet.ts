import { plural, quote } from "../format/text.ts";
import { isRecord } from "../input/guards.ts";
import { looseName, matchName } from "../input/names.ts";
import { accept, type Refusal, type Result, refuse } from "../result.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";
import { parsePicture } from "./fleet-picture.ts";
import { type PlacementInput, parsePlace } from "./parse-place.ts";
import { isPicture } from "./picture-marks.ts";
import { cellNamesOf, clash, type Place } from "./place.ts";

export interface Ship {
  readonly name: string;
  /** Canonical names, in reading order. */
  readonly cells: readonly string[];
}

/** Ships in the rules' order. */
export type Fleet = readonly Ship[];

export type FleetChoice = Fleet | "random" | "later";

/** A word, a map from each ship's name to its place, a list of ships or of places, or a picture as text, rows or lists of marks. */
export type FleetInput =
  | "random"
  | "later"
  | Readonly<Record<string, PlacementInput>>
  | readonly { readonly name: string; readonly cells: PlacementInput | null }[]
  | readonly string[]
  | readonly (readonly (string | number)[])[]
  | `${string}\n${string}`;

/** Enough to fix a fleet in one go, while a reply to nonsense stays short. */
const MAX_FAULTS_LISTED = 10;
const PLACE_FORMS = ` A place looks like "A1 across" or "A1 down".`;
const BEGINS_WITH_CELL = /^\s*[a-z][1-9]\d?(?:$|[\s,:-]+[a-z])/i;
const FORMS = `Send "random", a map from ship names to places, a list of {name, cells}, or a picture.`;

/** Reads a fleet and checks it against the rules. A refusal names the ships at fault. */
export function parseFleet(input: unknown, rules: Rules): Result<FleetChoice> {
  const word = matchName(input, ["random", "later"]);
  if (word) return accept(word);
  const faults: string[] = [];
  const places = readPlaces(input, rules, faults);
  const placed = [...places];
  for (const [index, [ship, place]] of placed.entries()) {
    for (const [other, taken] of placed.slice(0, index)) {
      if (!clash(place, taken, rules)) continue;
      const overlaps = clash(place, taken, { touching: true, touchCorners: false });
      faults.push(
        overlaps
          ? `${ship.name} overlaps ${other.name}.`
          : `${ship.name} touches ${other.name}; leave water between them.`,
      );
    }
  }

  if (faults.length > 0) {
    const unlisted = faults.splice(MAX_FAULTS_LISTED).length;
    return invalidFleet(faults.join(" ") + (unlisted > 0 ? ` And ${unlisted} more.` : ""));
  }
  return accept(
    rules.ships.flatMap((ship) => {
      const place = places.get(ship);
      return place ? [{ name: ship.name, cells: cellNamesOf(place) }] : [];
    }),
  );
}

function readPlaces(input: unknown, rules: Rules, faults: string[]): ReadonlyMap<ShipClass, Place> {
  if (isRecord(input)) return placeByName(Object.entries(input), rules, faults);
  if (Array.isArray(input) && input.every(isListedShip)) {
    for (const { name, cells, size, sunk, ...others } of input) {
      for (const field of Object.keys(others))
        faults.push(`${quote(field)} is not a field of ${quote(name)}. Use "name" and "cells".`);
    }
    const written = input.map(({ name, cells }) => [name, cells] as const);
    return placeByName(written, rules, faults);
  }
  const drawn = isPicture(input)
    ? parsePicture(input, rules)
    : invalidFleet(`${quote(input)} is not a fleet. ${FORMS}`);
  if (drawn.ok) return drawn.value;
  const isPlaceList =
    isPicture(input) && Array.isArray(input) && input.every((place) => BEGINS_WITH_CELL.test(`${place}`));
  if (isPlaceList && input.length === rules.ships.length) return placeByName(nameEach(input, rules), rules, faults);
  const miscount =
    isPlaceList &&
    `This lists ${plural(input.length, "place")}, and the rules have ${plural(rules.ships.length, "ship")}.`;
  faults.push(miscount ? `${miscount} Give one for each, or a map from ship names to places.` : drawn.detail);
  return new Map();
}

/** Places without names go to the ships in the rules' order, unless their lengths show that they are in another. */
function nameEach(places: readonly unknown[], rules: Rules): [name: string, place: unknown][] {
  const left = [...rules.ships];
  return places.map((place) => {
    const fits = left.findIndex((ship, index) => (index === 0 || !ship.shape) && parsePlace(place, ship, rules).ok);
    return [left.splice(Math.max(0, fits), 1)[0].name, place];
  });
}

function isListedShip(input: unknown): input is Record<string, unknown> & { name: string } {
  return isRecord(input) && typeof input.name === "string";
}

function placeByName(
  written: readonly (readonly [name: string, place: unknown])[],
  rules: Rules,
  faults: string[],
): Map<ShipClass, Place> {
  const known = new Map(rules.ships.map((ship) => [looseName(ship.name), ship]));
  const named = new Set<ShipClass>();
  const places = new Map<ShipClass, Place>();
  for (const [name, input] of written) {
    const ship = known.get(looseName(name));
    if (!ship || named.has(ship)) {
      faults.push(ship ? `${ship.name} is placed twice.` : `There is no ship called ${quote(name)}.`);
      continue;
    }
    named.add(ship);
    const place = parsePlace(input, ship, rules);
    if (place.ok) places.set(ship, place.value);
    else faults.push(`${ship.name}: ${place.detail}${place.code === "invalid_cell" && !ship.shape ? PLACE_FORMS : ""}`);
  }
  const unplaced = rules.ships.flatMap((ship) => (named.has(ship) ? [] : [ship.name]));
  if (unplaced.length > 0 && !rules.partialFleet) faults.unshift(`The fleet lacks ${unplaced.join(", ")}.`);
  return places;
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
