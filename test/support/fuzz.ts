import { pick, randomBelow } from "../../src/domain/random.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { FLEET, times } from "./examples.ts";

const ODDITIES = [
  ...[
    null,
    true,
    false,
    0,
    -1,
    1,
    2,
    1.5,
    9,
    26,
    27,
    40,
    41,
    2000,
    1e308,
    -(2 ** 53),
    [],
    {},
    [[]],
    [0, 0],
    [9, 10],
    [3, 2, 1],
  ],
  ...[
    "",
    " ",
    "A1",
    "z26",
    "7b",
    "Ｂ７",
    "\u04127",
    "6 1",
    "A99999999999999999999",
    "v",
    "random",
    "later",
    "salvo",
    "none",
  ],
  ...[
    "__proto__",
    "constructor",
    "toString",
    "\ud800",
    "\u0000",
    "\u202e",
    "\u001b[2J",
    "<b>",
    "ﷺ".repeat(50),
    " ".repeat(2000),
  ],
  ...[
    { at: "A1", direction: "v" },
    { row: 0, col: 0 },
    { name: "Tug", size: 2 },
    { toString: 1, valueOf: 1 },
    { length: 1e9 },
  ],
];
const KEYS = [
  "at",
  "salvo",
  "fleet",
  "type",
  "id",
  "key",
  "name",
  "size",
  "direction",
  "rules",
  "ships",
  "Carrier",
  "__proto__",
  "then",
  "",
];

export const SAMPLES = {
  cell: ["B7", " j - 10 ", [6, 1], { row: 6, col: 1 }],
  fleet: ["random", FLEET, { ...FLEET, Destroyer: { at: [3, 2], direction: "vertical" } }],
  create: [
    ...Object.values(PRESETS).map(({ name, opponent, rules }) => ({ preset: name, opponent, rules })),
    {
      rules: { rows: 26, cols: 7, ships: [9, 5, 5, 2, 1], touching: false },
      level: "expert",
      first: 1,
      seed: 7,
      name: "Ada",
    },
    { fleet: FLEET },
  ],
  message: [
    { type: "fire", at: "B7", id: 1, key: "k" },
    { type: "fire", salvo: ["A1", [1, 1]] },
    { type: "deploy", fleet: FLEET },
  ],
};

function mutate(value, random) {
  const roll = random();
  if (typeof value === "string" && roll < 0.5) return splice(value, random);
  if (typeof value === "number" && roll < 0.7) return randomBelow(30, random);
  if (typeof value !== "object" || value === null || roll < 0.1) return pick(ODDITIES, random);
  const entries = Object.entries(value);
  const index = randomBelow(entries.length, random);
  if (roll < 0.2) entries.splice(index, 1);
  else if (roll < 0.3 || entries.length === 0) entries.push([pick(KEYS, random), pick(ODDITIES, random)]);
  else entries[index][1] = mutate(entries[index][1], random);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

function splice(text, random) {
  const at = randomBelow(text.length + 1, random);
  const inserted =
    random() < 0.7 ? pick([...'{}[]",:\\-0 9AZ'], random) : String.fromCodePoint(randomBelow(0x11000, random));
  return text.slice(0, at) + inserted + text.slice(at + randomBelow(3, random));
}

/** A valid sample, damaged in one to three places. */
export const fuzzValue = (samples, random) =>
  times(1 + randomBelow(3, random), String).reduce((value) => mutate(value, random), pick(samples, random));

/** The same as JSON, which is sometimes damaged too. */
export function fuzzText(samples, random) {
  const text = JSON.stringify(fuzzValue(samples, random));
  return random() < 0.15 ? splice(text, random) : text;
}
