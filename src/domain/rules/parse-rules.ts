import { countBerths } from "../fleet/berth.ts";
import { packFleet } from "../fleet/packing.ts";
import { quote } from "../format/text.ts";
import { isRecord, isWithin } from "../input/guards.ts";
import { faultInName, looseName, matchName } from "../input/names.ts";
import { accept, type Result, refuse } from "../result.ts";
import {
  MAX_SHIPS,
  MAX_SIDE,
  MAX_SOLO_SHOTS,
  MAX_TURN_SECONDS,
  MIN_SIDE,
  ORIENTATIONS,
  REPEAT_RULES,
  type Rules,
  type ShipClass,
  spellOutShips,
  TURN_RULES,
} from "./rules.ts";

/** What a value must be, and its canonical form, which is `undefined` if it is anything else. */
type Reader<T> = readonly [must: string, read: (input: unknown) => T | undefined];

const whole = (min: number, max: number): Reader<number> => [
  `a whole number from ${min} to ${max}`,
  (input) => (isWithin(input, min, max) ? input : undefined),
];
const orNull = <T>([must, read]: Reader<T>): Reader<T | null> => [
  `null or ${must}`,
  (input) => (input === null ? null : read(input)),
];
const oneOf = <Name extends string>(names: readonly Name[]): Reader<Name> => [
  `one of ${names.join(", ")}`,
  (input) => matchName(input, names),
];
const flag: Reader<boolean> = ["true or false", (input) => (typeof input === "boolean" ? input : undefined)];

const READERS: { readonly [Rule in keyof Rules]: Reader<Rules[Rule]> } = {
  rows: whole(MIN_SIDE, MAX_SIDE),
  cols: whole(MIN_SIDE, MAX_SIDE),
  ships: [
    `1 to ${MAX_SHIPS} ships of 1 to ${MAX_SIDE} cells: a count, or a list of sizes or of {name, size}`,
    readShips,
  ],
  orientation: oneOf(ORIENTATIONS),
  touching: flag,
  turn: oneOf(TURN_RULES),
  nameOnHit: flag,
  repeats: oneOf(REPEAT_RULES),
  shotLimit: orNull(whole(1, MAX_SOLO_SHOTS)),
  partialFleet: flag,
  cheat: flag,
  hints: flag,
  turnSeconds: orNull(whole(1, MAX_TURN_SECONDS)),
};

/** Reads rules that no schema has checked. Those that are left out are as in `base`. */
export function parseRules(input: unknown, base: Rules): Result<Rules> {
  if (!isRecord(input)) return refuse("invalid_rules", `The rules must be an object, not ${quote(input)}.`, "rules");
  const rules = { ...base };
  for (const [name, given] of Object.entries(input)) {
    if (!Object.hasOwn(READERS, name)) {
      const known = Object.keys(READERS).join(", ");
      return refuse("invalid_rules", `${quote(name)} is not a rule (known rules: ${known}).`, "rules");
    }
    if (given === undefined) continue;
    const [must, read] = READERS[name as keyof Rules];
    const value = read(given);
    if (value === undefined)
      return refuse("invalid_rules", `The rule "${name}" must be ${must}, not ${quote(given)}.`, "rules");
    Object.assign(rules, { [name]: value });
  }
  return accept(rules);
}

function readShips(input: unknown): ShipClass[] | undefined {
  if (isWithin(input, 1, MAX_SHIPS)) return spellOutShips(input);
  const isShip = (ship: unknown): boolean =>
    isRecord(ship)
      ? typeof ship.name === "string" && !faultInName(ship.name.trim()) && isWithin(ship.size, 1, MAX_SIDE)
      : isWithin(ship, 1, MAX_SIDE);
  if (!Array.isArray(input) || !isWithin(input.length, 1, MAX_SHIPS) || !input.every(isShip)) return undefined;
  return spellOutShips(input).map(({ name, size }) => ({ name: name.trim(), size }));
}

/** Why these ships cannot be played with on this board, if they cannot. */
export function faultInShips(rules: Rules): string | null {
  const board = `${rules.rows}×${rules.cols} board`;
  const names = new Map<string, string>();
  for (const { name, size } of rules.ships) {
    const twin = names.get(looseName(name));
    if (twin !== undefined) return `The ship names ${quote(twin)} and ${quote(name)} match each other. Rename one.`;
    names.set(looseName(name), name);
    if (countBerths(size, rules) === 0) return `${name}, of size ${size}, does not fit on a ${board}.`;
  }
  const covered = rules.ships.reduce((sum, ship) => sum + ship.size, 0);
  const allowed = Math.floor((rules.rows * rules.cols) / 2);
  if (covered > allowed) return `The ships cover ${covered} cells, and at most ${allowed} fit: half of a ${board}.`;
  return packFleet(rules) ? null : `No layout was found for these ships on a ${board}. Use fewer or a larger board.`;
}
