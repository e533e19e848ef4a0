// What a bot is asked, and how its answers are read. See docs/bots.md.

import type { Grid } from "../domain/board/grid.ts";
import type { Report } from "../domain/board/report.ts";
import { type Fleet, parseFleet } from "../domain/fleet/fleet.ts";
import { quote } from "../domain/format/text.ts";
import { parseMove } from "../domain/game/move.ts";
import type { BoardView } from "../domain/game/view.ts";
import { isRecord } from "../domain/input/guards.ts";
import { accept, type Result, refuse } from "../domain/result.ts";
import type { Rules, ShipClass } from "../domain/rules/rules.ts";

/** The last game that a bot played out, for one that learns its opponent's habits. */
export interface PreviousGame {
  readonly won: boolean;
  readonly ships: Fleet;
  /** The cells that the opponent fired at. */
  readonly shots: readonly string[];
}

export interface PlaceRequest {
  readonly type: "place";
  readonly rules: Rules;
  readonly opponent: string;
}

export interface FireRequest {
  readonly type: "fire";
  readonly rules: Rules;
  readonly opponent: string | null;
  readonly count: number;
  readonly grid: Grid;
  readonly shots: readonly Report[];
  readonly afloat: readonly ShipClass[];
}

export type BotRequest = PlaceRequest | FireRequest;

/** A request that is asked again says what was wrong with the last answer. */
export interface Refused {
  readonly answer: string;
  readonly detail: string;
}

export const FAULT_KINDS = ["timeout", "crashed", "illegal"] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

export interface Fault {
  readonly kind: FaultKind;
  readonly detail: string;
}

/** A fleet or a list of cells, or the fault that came in its place. */
export type Answer = { readonly value: unknown } | { readonly fault: Fault };

/** A level or a program's process, for the length of one game. */
export interface SeatedBot {
  ask(request: BotRequest): Answer | Promise<Answer>;
  /** Frees it for another game, at the start of which it is told of this one. */
  leave?(game?: PreviousGame): void;
}

/** It takes the enemy's board as the shooter's seat sees it, so a request cannot hold more than was told. */
export function fireRequest(
  { rules, opponent, count, shots }: Pick<FireRequest, "rules" | "opponent" | "count" | "shots">,
  { grid, ships }: BoardView,
): FireRequest {
  const afloat = rules.ships.filter(({ name }) => ships.some((ship) => ship.name === name && !ship.sunk));
  return { type: "fire", rules, opponent, count, grid, shots, afloat };
}

/** Reads one trimmed line of a bot's output, and checks it against the rules, which takes only what the bot was told. */
export function parseAnswer(line: string, request: BotRequest): Result<unknown> {
  const read = readAnswer(line, request);
  if (!read.ok) return read;
  if (request.type === "fire") return parseMove(read.value as unknown[], request);
  const fleet = parseFleet(read.value, request.rules);
  return fleet.ok && fleet.value === "later" ? refuse("invalid_fleet", `A bot cannot place "later".`) : fleet;
}

/** The fleet or the list of cells in a line, as the bot spelled them. */
export function readAnswer(line: string, request: BotRequest): Result<unknown> {
  let value: unknown = line;
  if (/^[{["]/.test(line)) {
    try {
      value = JSON.parse(line);
    } catch {
      return refuse("invalid_request", "The line starts like JSON, but is not valid JSON.");
    }
  }
  if (request.type === "place") return accept(isBody(value, "fleet") ? value.fleet : value);
  if (isBody(value, "at")) return accept([value.at]);
  if (isBody(value, "salvo"))
    return Array.isArray(value.salvo)
      ? accept(value.salvo)
      : refuse("invalid_request", `${quote(value.salvo)} is not a list of cells.`);
  if (typeof value === "string") return accept(request.count === 1 ? [value] : value.split(/\s+/));
  // Two numbers are one cell, and any other list is a salvo.
  return accept(Array.isArray(value) && typeof value[0] !== "number" ? value : [value]);
}

/** As in the API, a field that is null is as good as left out. */
export function isBody<Field extends string>(value: unknown, field: Field): value is Record<Field, unknown> {
  return (
    isRecord(value) &&
    Object.keys(value)
      .filter((key) => value[key] !== null)
      .join() === field
  );
}
