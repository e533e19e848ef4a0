import type { CellInput, Size } from "../board/cell.ts";

export const OPPONENTS = ["computer", "human", "none"] as const;
export const LEVELS = ["easy", "medium", "hard", "expert"] as const;
export const ORIENTATIONS = ["any", "horizontal"] as const;
export const TURN_RULES = ["alternate", "streak", "salvo"] as const;
export const REPEAT_RULES = ["refuse", "miss"] as const;
export const REPORT_RULES = ["shot", "salvo"] as const;
export const SINKING_RULES = ["named", "unnamed", "silent"] as const;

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

export interface Rules extends Size {
  readonly ships: readonly ShipClass[];
  readonly orientation: (typeof ORIENTATIONS)[number];
  /** When false, ships keep apart, corners included, and a sinking clears the water around the ship. */
  readonly touching: boolean;
  readonly turn: (typeof TURN_RULES)[number];
  readonly nameOnHit: boolean;
  readonly repeats: (typeof REPEAT_RULES)[number];
  readonly shotLimit: number | null;
  readonly partialFleet: boolean;
  readonly cheat: boolean;
  readonly hints: boolean;
  readonly turnSeconds: number | null;
  /** Straight ships may lie diagonally too. */
  readonly diagonals: boolean;
  /** Ships that may not touch may still meet corner to corner. */
  readonly touchCorners: boolean;
  /** Cells of both boards that take no ship and no shot, in reading order. */
  readonly land: readonly string[];
  /** A fixed number of shots in each salvo. */
  readonly salvoSize: number | null;
  /** Whether results are told shot by shot, or as a salvo's totals. */
  readonly report: (typeof REPORT_RULES)[number];
  /** What is told of a sinking. */
  readonly sinkings: (typeof SINKING_RULES)[number];
  /** If the seat that fired first sinks the fleet, the other has one more turn in which to draw. */
  readonly lastRound: boolean;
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
