import type { Size } from "../board/cell.ts";

export const OPPONENTS = ["computer", "human", "none"] as const;
export const LEVELS = ["easy", "medium", "hard", "expert"] as const;
export const ORIENTATIONS = ["any", "horizontal"] as const;
export const TURN_RULES = ["alternate", "streak", "salvo"] as const;
export const REPEAT_RULES = ["refuse", "miss"] as const;

export type Opponent = (typeof OPPONENTS)[number];
export type Level = (typeof LEVELS)[number];

export const MIN_SIDE = 2;
export const MAX_SIDE = 26;
export const MAX_SHIPS = 40;
export const MAX_SOLO_SHOTS = 2000;
export const MAX_TURN_SECONDS = 604_800;
export const MAX_DEPLOYMENTS = 20;

export interface ShipClass {
  readonly name: string;
  readonly size: number;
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
}

/** A list of ships, a list of sizes, or a count of one-cell ships. */
export type ShipsInput = number | readonly (number | ShipClass)[];

export type RulesInput = Partial<Omit<Rules, "ships">> & { readonly ships?: ShipsInput };

export function spellOutShips(input: ShipsInput): ShipClass[] {
  const ships = typeof input === "number" ? Array<number>(input).fill(1) : input;
  return ships.map((ship, index) => (typeof ship === "number" ? { name: `Ship ${index + 1}`, size: ship } : ship));
}

/** The order in which ships are placed: the hardest to fit come first. */
export function sizesLongestFirst(ships: readonly ShipClass[]): number[] {
  return ships.map(({ size }) => size).sort((a, b) => b - a);
}

/** A game that people are not expected to sit through: with no clock, or an hour or more a move. */
export function isSlow({ turnSeconds }: Rules): boolean {
  return turnSeconds === null || turnSeconds >= 3600;
}
