import type { CellInput } from "../board/cell.ts";

export const OPPONENTS = ["computer", "human", "none"] as const;
export const LEVELS = ["easy", "medium", "hard", "expert"] as const;
export const TURN_RULES = ["alternate", "streak", "salvo"] as const;

export type Opponent = (typeof OPPONENTS)[number];
export type Level = (typeof LEVELS)[number];

export const MIN_SIDE = 2;
export const MAX_SIDE = 26;
export const MAX_SHIPS = 40;
export const MIN_SHAPE_CELLS = 2;
export const MAX_SHAPE_CELLS = 16;
export const MAX_SHOTS_PER_SHIP = 5;
export const MAX_SALVO = 40;
/** The most that a `shotLimit` may be, and the limit of a solo game that has none. */
export const MAX_SOLO_SHOTS = 2000;
export const MAX_TURN_SECONDS = 604_800;
export const MAX_DEPLOYMENTS = 20;

export interface ShipClass {
  readonly name: string;
  /** Its number of cells. */
  readonly size: number;
  /** The ship as drawn, row by row: `#` is a cell, `.` is none, and `@` is its head. Without one it is straight. */
  readonly shape?: readonly string[];
  /** What it adds to a salvo while it is afloat. Without this, that is one shot. */
  readonly shots?: number;
}

/** One rule: the values that it may take, the one that `classic` has, and what it means. */
export type Field<Value = unknown> = { readonly usual: Value; readonly about: string } & (
  | { readonly kind: "flag" | "ships" | "cells" }
  | { readonly kind: "word"; readonly words: readonly string[] }
  | { readonly kind: "whole"; readonly min: number; readonly max: number }
);

function flag(about: string, usual = false): Field<boolean> {
  return { kind: "flag", usual, about };
}

/** The first word is the usual one. */
function word<const Word extends string>(words: readonly Word[], about: string): Field<Word> {
  return { kind: "word", words, usual: words[0], about };
}

function side(about: string): Field<number> {
  return { kind: "whole", min: MIN_SIDE, max: MAX_SIDE, usual: 10, about };
}

/** A number whose usual value is `null` may also be set to that. */
function nullOrUpTo(max: number, about: string): Field<number | null> {
  return { kind: "whole", min: 1, max, usual: null, about };
}

function list<Item>(kind: "ships" | "cells", about: string): Field<readonly Item[]> {
  return { kind, usual: [], about };
}

/**
 * Each rule's field is declared here and nowhere else: the type `Rules`, the parser and the OpenAPI schema follow from
 * this table. A game that was stored before a field existed gets its usual value, so that must leave play as it was.
 */
// The call is marked as pure, so that a bundle which needs only this file's constants can leave the table out.
const RULE_FIELDS = /* @__PURE__ */ (() => ({
  rows: side("The height of both boards."),
  cols: side("The width of both boards."),
  ships: list<ShipClass>("ships", "The fleet of each side."),
  orientation: word(["any", "horizontal"], "horizontal: straight ships lie across, and shaped ones only as drawn."),
  touching: flag("When false, ships keep apart, and a sinking clears the water around the ship.", true),
  turn: word(TURN_RULES, "streak: a hit keeps the turn. salvo: by default, a shot for each own ship afloat."),
  nameOnHit: flag("Every hit names its ship. Otherwise only the sinking does."),
  repeats: word(["refuse", "miss"], "A shot at a tried cell is refused, or (solo only) is a miss."),
  shotLimit: nullOrUpTo(MAX_SOLO_SHOTS, "Each seat's shots. When both are out, whoever sank more ships wins."),
  partialFleet: flag("Solo only. Any subset of the ships may be deployed."),
  cheat: flag("The enemy's ships may be shown. Never against a human."),
  hints: flag("The best shot may be asked for. Never against a human."),
  turnSeconds: nullOrUpTo(MAX_TURN_SECONDS, "Time for deploying and for each move."),
  diagonals: flag("Ships without a shape may lie diagonally too."),
  touchCorners: flag("With touching false, ships may still meet corner to corner."),
  land: list<string>("cells", "Cells of both boards that take no ship and no shot."),
  salvoSize: nullOrUpTo(MAX_SALVO, "A fixed number of shots in each salvo."),
  report: word(["shot", "salvo"], "Whether results are told shot by shot, or as a salvo's totals."),
  sinkings: word(["named", "unnamed", "silent"], "Whether a sinking is told with its ship, without, or not at all."),
  lastRound: flag("If the seat that fired first sinks the fleet, the other has one more turn in which to draw."),
}))();

export type Rules = { readonly [Name in keyof typeof RULE_FIELDS]: (typeof RULE_FIELDS)[Name]["usual"] };

/** Makes something of each field, in the table's order. */
export function mapFields<Made>(make: (field: Field) => Made): Record<keyof Rules, Made> {
  const made = Object.entries(RULE_FIELDS).map(([name, field]) => [name, make(field)]);
  return Object.fromEntries(made) as Record<keyof Rules, Made>;
}

/** Rules as an earlier release may have stored them, or as a program may give them: without the newer fields. */
export type StoredRules = Pick<Rules, "rows" | "cols" | "ships"> & Partial<Rules>;

export function withRuleDefaults(rules: StoredRules): Rules {
  return { ...(mapFields(({ usual }) => usual) as Rules), ...rules };
}

/** A ship with a shape may leave its size out. */
export type ShipInput = ShipClass | (Omit<ShipClass, "size"> & { readonly shape: readonly string[] });

/** A list of ships, a list of sizes, or a count of one-cell ships. */
export type ShipsInput = number | readonly (number | ShipInput)[];

export type RulesInput = Partial<Omit<Rules, "ships" | "land">> & {
  readonly ships?: ShipsInput;
  readonly land?: readonly CellInput[];
};

export function spellOutShips(input: number | readonly (number | ShipClass)[]): ShipClass[] {
  const ships = typeof input === "number" ? Array<number>(input).fill(1) : input;
  return ships.map((ship, index) => (typeof ship === "number" ? { name: `Ship ${index + 1}`, size: ship } : ship));
}

/** A game that people are not expected to sit through: with no clock, or an hour or more a move. */
export function isSlow({ turnSeconds }: Rules): boolean {
  return turnSeconds === null || turnSeconds >= 3600;
}
