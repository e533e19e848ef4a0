import type { Board } from "../board/board.ts";
import type { Settings } from "../rules/settings.ts";
import type { Pair, SeatIndex } from "./seat.ts";

export const STATUSES = ["waiting", "placing", "playing", "finished"] as const;
export const REASONS = ["sunk", "conceded", "timeout", "out_of_shots", "unmatched", "cancelled", "draw"] as const;
export const SEAT_KINDS = ["player", "computer", "target"] as const;

export type Status = (typeof STATUSES)[number];
export type Reason = (typeof REASONS)[number];
export type SeatKind = (typeof SEAT_KINDS)[number];

/** Proof that a fleet did not move. The salt is a secret until the game ends. */
export interface Seal {
  readonly salt: string;
  readonly commitment: string;
}

export interface Seat {
  readonly name: string;
  /** The handle of a registered player. */
  readonly player: string | null;
  readonly hits: number;
  readonly misses: number;
  readonly deployments: number;
  /** How many it has said. */
  readonly phrases: number;
  readonly board: Board | null;
  readonly seal: Seal | null;
}

/** The whole truth, secrets included. Viewers get `viewOf(game)` instead. */
export interface Game {
  readonly settings: Settings;
  readonly version: number;
  readonly status: Status;
  readonly seats: Pair<Seat | null>;
  readonly started: boolean;
  readonly turn: SeatIndex | null;
  readonly shotsDue: number;
  /** Milliseconds since the epoch. */
  readonly deadline: number | null;
  readonly cheated: boolean;
  /** A solo shooter laid out the fleet to be found. */
  readonly ownFleet: boolean;
  /** These two are as the API gives them. Use `outcomeOf` to tell a draw from a game that was never played. */
  readonly winner: SeatIndex | null;
  readonly reason: Reason | null;
  readonly rematch: string | null;
}

export function isSolo(game: Game): boolean {
  return game.settings.opponent === "none";
}

export function kindOf({ settings: { opponent } }: Game, seat: SeatIndex): SeatKind {
  if (seat === 0 || opponent === "human") return "player";
  return opponent === "computer" ? "computer" : "target";
}

/** Everyone but the solo shooter has ships. */
export function needsFleet(game: Game, seat: SeatIndex): boolean {
  return seat === 1 || !isSolo(game);
}

export function isReady(game: Game, seat: SeatIndex): boolean {
  const occupant = game.seats[seat];
  return occupant !== null && (occupant.board !== null || !needsFleet(game, seat));
}

/** Whether the game waits for this seat to place its fleet or to fire. */
export function isToAct(game: Game, seat: SeatIndex): boolean {
  return game.status === "placing" ? !isReady(game, seat) : game.turn === seat;
}

export function shotsFired(game: Game, seat: SeatIndex): number {
  const occupant = game.seats[seat];
  return occupant ? occupant.hits + occupant.misses : 0;
}

/** For a seat that the game's phase guarantees. */
export function seatAt(game: Game, seat: SeatIndex): Seat {
  const occupant = game.seats[seat];
  if (!occupant) throw new Error(`Seat ${seat} is empty.`);
  return occupant;
}

/** For a board that the game's phase guarantees. */
export function boardAt(game: Game, seat: SeatIndex): Board {
  const { board } = seatAt(game, seat);
  if (!board) throw new Error(`Seat ${seat} has no board.`);
  return board;
}
