// Checks the two optional parts of a situation that comes from another program.
import type { Grid } from "../../domain/board/grid.ts";
import { type Fleet, parseFleet } from "../../domain/fleet/fleet.ts";
import { quote } from "../../domain/format/text.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { MAX_PAST_FLEETS } from "../choose.ts";

export function readGrid(input: Grid | undefined | null, { rows, cols }: Rules): Grid | undefined {
  if (input === undefined || input === null) return undefined;
  const isRow = (line: unknown): boolean => typeof line === "string" && line.length === cols;
  if (Array.isArray(input) && input.length === rows && input.every(isRow)) return input;
  throw new TypeError(`"grid" must be ${rows} strings of ${cols} marks, not ${quote(input)}.`);
}

/** Fleets from before the last 20 are not used, so they are not checked. */
export function readPast(input: readonly unknown[] | undefined | null, rules: Rules): Fleet[] {
  if (input === undefined || input === null) return [];
  if (!Array.isArray(input)) throw new TypeError(`"past" must be a list of fleets, not ${quote(input)}.`);
  const first = Math.max(0, input.length - MAX_PAST_FLEETS);
  return input.slice(first).map((given, index) => {
    const fleet = parseFleet(given, rules);
    if (fleet.ok && typeof fleet.value !== "string") return fleet.value;
    const detail = fleet.ok ? `${quote(given)} is not a list of {name, cells}.` : fleet.detail;
    throw new RangeError(`Fleet ${first + index + 1} of "past": ${detail}`);
  });
}
