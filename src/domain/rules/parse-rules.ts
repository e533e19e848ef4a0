// The one reader of rules, for the API, the command and the package alike. It checks each field by itself, and
// check-rules.ts then checks that they go together.
import { formatCell, inReadingOrder, parseCell } from "../board/cell.ts";
import { quote } from "../format/text.ts";
import { isRecord, isWithin } from "../input/guards.ts";
import { faultInName, matchName } from "../input/names.ts";
import { accept, type Result, refuse } from "../result.ts";
import {
  type Field,
  MAX_SHIPS,
  MAX_SHOTS_PER_SHIP,
  MAX_SIDE,
  mapFields,
  type Rules,
  type ShipClass,
  spellOutShips,
} from "./rules.ts";
import { countCells, faultInShape, isDrawing } from "./shape.ts";

type Path = readonly (string | number)[];

/** Something wrong with one value. `fault` is worded to follow its name, as in "must be true or false". */
export interface RuleFault {
  readonly path: Path;
  readonly fault: string;
}

/** Gives a value's canonical form, or else notes what is wrong with it. */
type Reader<T> = (input: unknown, path: Path, faults: RuleFault[]) => T | undefined;

function reader<T>(must: string, read: (input: unknown) => T | undefined): Reader<T> {
  return (input, path, faults) => {
    const value = read(input);
    if (value === undefined) faults.push({ path, fault: `must be ${must}, not ${quote(input)}` });
    return value;
  };
}

function whole(min: number, max: number, or = ""): Reader<number> {
  return reader(`${or}a whole number from ${min} to ${max}`, (input) =>
    isWithin(input, min, max) ? input : undefined,
  );
}

/** Narrows a reader by a further check. */
function checked<T>(read: Reader<T>, faultIn: (value: T) => string | null): Reader<T> {
  return (input, path, faults) => {
    const value = read(input, path, faults);
    const fault = value === undefined ? null : faultIn(value);
    if (fault) faults.push({ path, fault });
    return fault ? undefined : value;
  };
}

/** Reads the fields of an object that are given, and refuses those that it does not know. */
function fieldsOf<T>(readers: Record<keyof T, Reader<unknown>>): Reader<Partial<T>> {
  const known: Record<string, Reader<unknown>> = readers;
  const asObject = reader("an object", (input) => (isRecord(input) ? input : undefined));
  return (input, path, faults) => {
    const before = faults.length;
    const fields: Record<string, unknown> = {};
    for (const [name, given] of Object.entries(asObject(input, path, faults) ?? {})) {
      if (!Object.hasOwn(known, name)) {
        faults.push({
          path: [...path, name],
          fault: `is not a field here (known fields: ${Object.keys(known).join(", ")})`,
        });
      } else if (given !== undefined) fields[name] = known[name](given, [...path, name], faults);
    }
    return faults.length === before ? (fields as Partial<T>) : undefined;
  };
}

const shipSize = whole(1, MAX_SIDE);

const shipFields = fieldsOf<ShipClass>({
  name: checked(
    reader("a string", (input) => (typeof input === "string" ? input.trim() : undefined)),
    faultInName,
  ),
  size: shipSize,
  shape: checked(
    reader(`a list of rows drawn with "#", "." and "@"`, (input) => (isDrawing(input) ? [...input] : undefined)),
    faultInShape,
  ),
  shots: whole(0, MAX_SHOTS_PER_SHIP),
});

const readShip: Reader<number | ShipClass> = (input, path, faults) => {
  if (!isRecord(input)) return shipSize(input, path, faults);
  const fields = shipFields(input, path, faults);
  if (!fields) return undefined;
  const { name, shape, shots, size = shape && countCells(shape) } = fields;
  const note = (field: string, fault: string): undefined => void faults.push({ path: [...path, field], fault });
  if (name === undefined) return note("name", "is missing");
  if (size === undefined) return note("size", `is missing. A ship needs a "size" or a "shape"`);
  if (shape && size !== countCells(shape))
    return note("size", `is ${size}, but its "shape" has ${countCells(shape)} cells`);
  return { name, size, ...(shape && { shape }), ...(shots !== undefined && { shots }) };
};

const shipList = reader<number | unknown[]>(
  `1 to ${MAX_SHIPS} ships: a count of one-cell ships, or a list of sizes or of {name, size}`,
  (input) => {
    if (Array.isArray(input)) return isWithin(input.length, 1, MAX_SHIPS) ? input : undefined;
    return isWithin(input, 1, MAX_SHIPS) ? input : undefined;
  },
);

const readShips: Reader<readonly ShipClass[]> = (input, path, faults) => {
  const list = shipList(input, path, faults);
  if (!Array.isArray(list)) return list === undefined ? undefined : spellOutShips(list);
  const ships = Array.from(list, (ship, index) => readShip(ship, [...path, index], faults));
  return ships.every((ship) => ship !== undefined) ? spellOutShips(ships) : undefined;
};

const cellList = reader<unknown[]>("a list of cells", (input) => (Array.isArray(input) ? input : undefined));

/** The board's own size may come from a preset, so whether the cells lie on it is checked later. */
const readCells: Reader<readonly string[]> = (input, path, faults) => {
  const cells = (cellList(input, path, faults) ?? []).flatMap((given, index) => {
    const cell = parseCell(given, { rows: MAX_SIDE, cols: MAX_SIDE });
    if (!cell.ok)
      faults.push({ path: [...path, index], fault: `must be a cell, but ${cell.detail.replace(/\.$/, "")}` });
    return cell.ok ? [cell.value] : [];
  });
  return [...new Set(inReadingOrder(cells).map(formatCell))];
};

function readerOf(field: Field): Reader<unknown> {
  switch (field.kind) {
    case "flag":
      return reader("true or false", (input) => (typeof input === "boolean" ? input : undefined));
    case "word":
      return reader(`one of ${field.words.join(", ")}`, (input) => matchName(input, field.words));
    case "ships":
      return readShips;
    case "cells":
      return readCells;
    case "whole": {
      const read = whole(field.min, field.max, field.usual === null ? "null or " : "");
      return (input, path, faults) => (input === null && field.usual === null ? null : read(input, path, faults));
    }
  }
}

const ruleFields = fieldsOf<Rules>(mapFields(readerOf));

/** The rules that are given, in canonical form, or else all that is wrong with them. */
export function readRules(input: unknown): { given: Partial<Rules> | undefined; faults: RuleFault[] } {
  const faults: RuleFault[] = [];
  return { given: ruleFields(input, [], faults), faults };
}

/** Reads rules as a person or a program gives them. Those that are left out are as in `base`. */
export function parseRules(input: unknown, base: Rules): Result<Rules> {
  const hasShips = isRecord(input) && Array.isArray(input.ships);
  const { given, faults } = readRules(
    hasShips ? { ...input, ships: (input.ships as unknown[]).map(knownFieldsOf) } : input,
  );
  if (given) return accept({ ...base, ...given });
  const [{ path, fault }] = faults;
  return refuse(
    "invalid_rules",
    `${path.length > 0 ? `The rule ${quote(path.join("."))}` : "The rules"} ${fault}.`,
    "rules",
  );
}

/** The package lets a program's ships carry fields of its own, as a board's ships do. The API refuses them before this. */
function knownFieldsOf(ship: unknown): unknown {
  return isRecord(ship) ? { name: ship.name, size: ship.size, shape: ship.shape, shots: ship.shots } : ship;
}
