// What a bot is asked, and how its answers are read. See docs/bots.md.
import type { Report } from "../domain/board/board.ts";
import type { Grid } from "../domain/board/grid.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import { quote } from "../domain/format/text.ts";
import { isRecord } from "../domain/input/guards.ts";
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

export const FAULT_KINDS = ["timeout", "crashed", "illegal"] as const;

export type FaultKind = (typeof FAULT_KINDS)[number];

export interface Fault {
  readonly kind: FaultKind;
  readonly reason: string;
}

/** A fleet or a list of cells, for the rules to judge. */
export type Answer = { readonly value: unknown } | { readonly fault: Fault };

export function illegal(reason: string): { readonly fault: Fault } {
  return { fault: { kind: "illegal", reason } };
}

/** Reads one trimmed line of a bot's output. */
export function parseAnswer(line: string, request: BotRequest): Answer {
  let value: unknown = line;
  if (/^[{["]/.test(line)) {
    try {
      value = JSON.parse(line);
    } catch {
      return illegal("The line starts like JSON, but is not valid JSON.");
    }
  }
  if (request.type === "place") return { value: isBody(value, "fleet") ? value.fleet : value };
  if (isBody(value, "at")) return { value: [value.at] };
  if (isBody(value, "salvo"))
    return Array.isArray(value.salvo)
      ? { value: value.salvo }
      : illegal(`${quote(value.salvo)} is not a list of cells.`);
  if (typeof value === "string") return { value: request.count === 1 ? [value] : value.split(/\s+/) };
  // Two numbers are one cell, and any other list is a salvo.
  return { value: Array.isArray(value) && typeof value[0] !== "number" ? value : [value] };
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
