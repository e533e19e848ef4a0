// A host's own rules, as they stand in the form and as the API takes them. The domain judges whether they can be played.

import { cellAt, isOnBoard } from "../../../domain/board/cell.ts";
import { isWithin } from "../../../domain/input/guards.ts";
import { accept, type Refusal, type Result, refuse } from "../../../domain/result.ts";
import { describeFault, findFault, findLayoutFault, type RulesFault } from "../../../domain/rules/check-rules.ts";
import type { Preset } from "../../../domain/rules/presets.ts";
import {
  MAX_SALVO,
  MAX_SHAPE_CELLS,
  MAX_SHIPS,
  MAX_SHOTS_PER_SHIP,
  MAX_SIDE,
  MAX_SOLO_SHOTS,
  MIN_SHAPE_CELLS,
  MIN_SIDE,
  type Rules,
  type ShipClass,
  spellOutShips,
} from "../../../domain/rules/rules.ts";
import { countCells, findShapeFault } from "../../../domain/rules/shape.ts";
import { canBeWon, hitsToWin } from "../../../domain/rules/traits.ts";
import { type Key, say } from "../words/say.ts";
import { readLand } from "./land-field.ts";
import { numbersIn } from "./typed-text.ts";

/** The form draws a shape on a square of this many cells a side. */
export const DRAWING_SIDE = 5;

/** The fields that hold one number. */
export const RANGES = {
  rows: { min: MIN_SIDE, max: MAX_SIDE },
  cols: { min: MIN_SIDE, max: MAX_SIDE },
  salvoSize: { min: 1, max: MAX_SALVO },
  shotLimit: { min: 1, max: MAX_SOLO_SHOTS },
};

/** The form's lists. Each stands for rules that depend on each other, so that few choices can conflict. */
export const LISTS = {
  lie: {
    straight: { orientation: "any", diagonals: false },
    across: { orientation: "horizontal", diagonals: false },
    diagonal: { orientation: "any", diagonals: true },
  },
  spacing: {
    touching: { touching: true, touchCorners: false },
    corners: { touching: false, touchCorners: true },
    apart: { touching: false, touchCorners: false },
  },
  turn: {
    alternate: { turn: "alternate", salvoSize: null },
    streak: { turn: "streak", salvoSize: null },
    salvo: { turn: "salvo", salvoSize: null },
    fixed: { turn: "salvo" },
  },
  report: {
    shot: { report: "shot" },
    salvo: { report: "salvo" },
  },
  naming: {
    sinking: { sinkings: "named", nameOnHit: false },
    hit: { sinkings: "named", nameOnHit: true },
    unnamed: { sinkings: "unnamed", nameOnHit: false },
    silent: { sinkings: "silent", nameOnHit: false },
  },
} as const satisfies Record<string, Record<string, Partial<Rules>>>;

export type ListName = keyof typeof LISTS;

export interface DrawnShape {
  /** Rows of `#`, `.` and `@`, with the empty edges of the square left on. */
  readonly drawing: readonly string[];
  readonly count: string;
}

/** Numbers are kept as they were typed. Browsers store this, so fields may be added but not changed. */
export type RuleFields = { readonly [List in ListName]: keyof (typeof LISTS)[List] } & {
  readonly rows: string;
  readonly cols: string;
  /** The sizes of the straight ships, or their number where `countsShips`. */
  readonly ships: string;
  readonly shapes: readonly DrawnShape[];
  readonly land: string;
  /** What each ship adds to a salvo. Empty stands for one shot each. */
  readonly shipShots: string;
  readonly salvoSize: string;
  readonly shotLimit: string;
  readonly lastRound: boolean;
};

/** Where all ships have one cell, people think of a count, and otherwise of sizes. */
export function countsShips({ rules }: Preset): boolean {
  return rules.ships.every(({ size }) => size === 1);
}

export function fieldsOf(preset: Preset): RuleFields {
  const { rules } = preset;
  const chosen = <List extends ListName>(list: List): RuleFields[List] => {
    const options: Record<string, Partial<Rules>> = LISTS[list];
    const fits = ([rule, value]: [string, unknown]): boolean => rules[rule as keyof Rules] === value;
    return Object.keys(options).find((name) => Object.entries(options[name]).every(fits)) as RuleFields[List];
  };
  const sizes = rules.ships.filter(({ shape }) => !shape).map(({ size }) => size);
  const shapes = rules.ships.flatMap(({ shape }) => (shape ? [shape.join()] : []));
  const hasShots = rules.ships.some(({ shots }) => shots !== undefined);
  return {
    rows: String(rules.rows),
    cols: String(rules.cols),
    ships: countsShips(preset) ? String(sizes.length) : sizes.join(" "),
    shapes: [...new Set(shapes)].map((shape) => ({
      drawing: padded(shape.split(",")),
      count: String(shapes.filter((each) => each === shape).length),
    })),
    land: rules.land.join(" "),
    shipShots: hasShots ? rules.ships.map(({ shots = 1 }) => shots).join(" ") : "",
    salvoSize: String(rules.salvoSize ?? 3),
    shotLimit: String(rules.shotLimit ?? ""),
    lastRound: rules.lastRound,
    lie: chosen("lie"),
    spacing: chosen("spacing"),
    turn: chosen("turn"),
    report: chosen("report"),
    naming: chosen("naming"),
  };
}

/** The rules in which the form differs from its preset. Fields that the form hides do not count. */
export function changedRules(fields: RuleFields, preset: Preset): Result<Partial<Rules>> {
  const ships = shipsOf(fields, preset);
  if (!ships.ok) return ships;
  const land = readLand(fields.land);
  if (!land.ok) return land;

  const turn = LISTS.turn[fields.turn];
  const rules: Partial<Rules> = {
    rows: Number(fields.rows),
    cols: Number(fields.cols),
    ships: ships.value,
    land: land.value,
    salvoSize: Number(fields.salvoSize),
    shotLimit: fields.shotLimit.trim() ? Number(fields.shotLimit) : null,
    lastRound: fields.lastRound,
    ...turn,
    ...LISTS.report[turn.turn === "salvo" ? fields.report : "shot"],
    ...LISTS.lie[fields.lie],
    ...LISTS.spacing[fields.spacing],
    ...LISTS.naming[fields.naming],
  };
  const wrong = numberOutOfRange(rules);
  if (wrong) return refusal(say("fault.number", { field: say(`form.${wrong}`), ...RANGES[wrong] }));
  const isChanged = ([rule, value]: [string, unknown]): boolean => !isSame(value, preset.rules[rule as keyof Rules]);
  return accept(Object.fromEntries(Object.entries(rules).filter(isChanged)));
}

function numberOutOfRange(rules: Partial<Rules>): keyof typeof RANGES | undefined {
  const fields = Object.keys(RANGES) as (keyof typeof RANGES)[];
  return fields.find((field) => rules[field] !== null && !isWithin(rules[field], RANGES[field].min, RANGES[field].max));
}

/** The whole rules that the form stands for, or in its own words why they cannot be played. */
export function playableRules(fields: RuleFields, preset: Preset): Result<Rules> {
  const changed = changedRules(fields, preset);
  if (!changed.ok) return changed;
  const rules = { ...preset.rules, ...changed.value };
  const fault = findFault(rules) ?? findLayoutFault(rules);
  if (fault) return refusal(sayFault(fault, rules));
  if (preset.opponent !== "none" || canBeWon(rules)) return accept(rules);
  return refusal(say("fault.tooFewShots", { hits: hitsToWin(rules), shots: rules.shotLimit }));
}

/** The form's lists rule out the other faults, so those have only the API's words. */
function sayFault(fault: RulesFault, rules: Rules): string {
  if (fault.kind === "landOffBoard") return say("fault.landOffBoard", { cell: say.cell(fault.cell) });
  if (fault.kind === "shipTooLarge") return say("fault.shipTooLarge", { ship: say.named("ship", fault.ship.name) });
  return say(`fault.${fault.kind}` as Key, { ...fault, message: describeFault(fault, rules) });
}

/** As much of the form as makes a board, for when the rest cannot be played. */
export function boardOf(fields: RuleFields, { rules }: Preset): Rules | undefined {
  const size = { rows: Number(fields.rows), cols: Number(fields.cols) };
  const land = readLand(fields.land);
  const board = { ...rules, ...size, land: land.ok ? land.value.filter((cell) => isOnBoard(cellAt(cell), size)) : [] };
  return numberOutOfRange(board) ? undefined : board;
}

/** The preset's own ships keep their names for as long as their part of the form is unchanged. */
function shipsOf(fields: RuleFields, preset: Preset): Result<readonly ShipClass[]> {
  const usual = fieldsOf(preset);
  const own = preset.rules.ships;
  const sizes = numbersIn(fields.ships);
  if (!sizes?.every((size) => size > 0)) return refusal(say("fault.ships", { example: usual.ships || "4 3 2" }));
  const straight =
    sizes.join(" ") === usual.ships
      ? own.filter(({ shape }) => !shape)
      : spellOutShips(countsShips(preset) && sizes.length === 1 ? Math.min(sizes[0], MAX_SHIPS + 1) : sizes);
  const shaped = isSame(fields.shapes, usual.shapes)
    ? accept(own.filter(({ shape }) => shape))
    : shapedShips(fields.shapes);
  if (!shaped.ok) return shaped;

  const ships = [...straight, ...shaped.value];
  if (ships.length === 0 || ships.length > MAX_SHIPS) return refusal(say("fault.fleetSize", { max: MAX_SHIPS }));
  if (straight.some(({ size }) => size > MAX_SIDE)) return refusal(say("fault.shipSize", { max: MAX_SIDE }));
  const shots = fields.turn === "salvo" ? numbersIn(fields.shipShots) : [];
  if (!shots?.every((count) => count <= MAX_SHOTS_PER_SHIP) || ![0, ships.length].includes(shots.length))
    return refusal(
      say("fault.shipShots", { field: say("form.shipShots"), max: MAX_SHOTS_PER_SHIP, count: ships.length }),
    );
  return accept(
    ships.map(({ shots: _, ...ship }, index) => ((shots[index] ?? 1) === 1 ? ship : { ...ship, shots: shots[index] })),
  );
}

function shapedShips(shapes: readonly DrawnShape[]): Result<ShipClass[]> {
  const ships: ShipClass[] = [];
  for (const [index, { drawing, count }] of shapes.entries()) {
    const shape = trimmed(drawing);
    const fault = findShapeFault(shape);
    if (fault)
      return refusal(
        say(`fault.shape.${fault}` as Key, { number: index + 1, min: MIN_SHAPE_CELLS, max: MAX_SHAPE_CELLS }),
      );
    if (!/^\d\d?$/.test(count)) return refusal(say("fault.shapeCount", { number: index + 1 }));
    for (let copy = 0; copy < Number(count); copy++)
      ships.push({ name: `Shape ${ships.length + 1}`, size: countCells(shape), shape });
  }
  return accept(ships);
}

/** A shape in the top left corner of the form's square. */
export function padded(shape: readonly string[]): string[] {
  return Array.from({ length: DRAWING_SIDE }, (_, row) => (shape[row] ?? "").padEnd(DRAWING_SIDE, "."));
}

function trimmed(drawing: readonly string[]): string[] {
  const isDrawnOn = (line: string): boolean => /[^.]/.test(line);
  const lines = drawing.slice(drawing.findIndex(isDrawnOn), drawing.findLastIndex(isDrawnOn) + 1);
  const used = lines.filter(isDrawnOn);
  const left = Math.min(...used.map((line) => line.search(/[^.]/)));
  const right = Math.max(...used.map((line) => line.replace(/\.+$/, "").length));
  return lines.map((line) => line.slice(left, right));
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function refusal(detail: string): Refusal {
  return refuse("invalid_rules", detail);
}
