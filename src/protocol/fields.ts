import * as z from "zod";
import { HANDLE } from "../competition/handles.ts";
import { DIRECTIONS } from "../domain/fleet/parse-place.ts";
import { faultInName, MAX_NAME_LENGTH, matchName } from "../domain/input/names.ts";
import { MAX_KEY_LENGTH } from "./limits.ts";

/** An object that refuses unknown fields, and says which it knows. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(", ") || "none";
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `is not a field here (known fields: ${known})` : "must be a JSON object",
  });
}

/** A top-level field that may be left out. Many languages send `null` for that, so it means the same. */
export function optional<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T | undefined>> {
  return schema
    .nullable()
    .transform((value) => value ?? undefined)
    .optional();
}

/** An enum that matches without regard to case, spaces, dashes and underscores. */
export function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  const canonical = (input: unknown): unknown => matchName(input, names) ?? input;
  return z.preprocess(canonical, z.enum(names, `must be one of ${names.join(", ")}`));
}

export function integer(min: number, max: number): z.ZodNumber {
  const error = { error: `must be a whole number from ${min} to ${max}`, abort: true };
  return z.number(error).int(error).min(min, error).max(max, error);
}

export const flag = z.boolean("must be true or false");

export const seat = z.literal([0, 1], "must be 0 or 1").meta({ type: "integer" });

export const name = z
  .string("must be a string")
  .trim()
  .refine((text) => !faultInName(text), { error: ({ input }) => faultInName(String(input)) })
  .meta({ minLength: 1, maxLength: MAX_NAME_LENGTH });

export function idempotencyKey(minLength: number): z.ZodType<string> {
  const error = `must be a string of ${minLength} to ${MAX_KEY_LENGTH} characters`;
  const unquoted = (input: unknown): unknown =>
    typeof input === "string" && /^".*"$/s.test(input) ? input.slice(1, -1).replace(/\\(["\\])/g, "$1") : input;
  return z.preprocess(unquoted, z.string(error).min(minLength, error).max(MAX_KEY_LENGTH, error));
}

// Only a game can judge a cell or a fleet, and it does so after the token and the turn. These two just describe them.
const CELL_FORMS = [
  { type: "string", description: "A column letter and a row number." },
  {
    type: "array",
    items: { type: "integer", minimum: 0 },
    minItems: 2,
    maxItems: 2,
    description: "[row, col], from 0.",
  },
  { type: "object", properties: { row: { type: "integer" }, col: { type: "integer" } }, required: ["row", "col"] },
];

export const cell = z.unknown().meta({ id: "CellInput", anyOf: CELL_FORMS, examples: ["B7"] });

export const ANY_CELL = { anyOf: CELL_FORMS };
const DIRECTION = { type: "string", enum: DIRECTIONS };
const PLACE = {
  anyOf: [
    { type: "string", description: `A top-left cell and perhaps a direction, as "C4 down", or two ends, as "C4-C6".` },
    CELL_FORMS[1],
    { type: "array", items: ANY_CELL, description: "The ship's two ends, or all of its cells." },
    { type: "object", properties: { at: ANY_CELL, direction: DIRECTION }, required: ["at"] },
    { ...CELL_FORMS[2], properties: { ...CELL_FORMS[2].properties, direction: DIRECTION } },
  ],
};

export const fleet = z.unknown().meta({
  id: "FleetInput",
  examples: ["random"],
  anyOf: [
    { type: "string", enum: ["random", "later"] },
    { type: "object", additionalProperties: PLACE, description: "Each ship's name, and its place." },
    {
      type: "array",
      description: "A list of ships, such as a board's.",
      items: { type: "object", properties: { name: { type: "string" }, cells: PLACE }, required: ["name", "cells"] },
    },
    { type: "array", items: { type: "string" }, description: "A picture: a string for each row, with . for water." },
    { type: "string", pattern: "[\\r\\n]", description: "A picture as one string, with a line for each row." },
    {
      type: "array",
      items: { type: "array", items: { anyOf: [{ type: "string" }, { type: "number" }] } },
      description: "A picture as a list of marks for each row, with 0 or . for water.",
    },
  ],
});

const HANDLE_ERROR = "must be a handle: 3 to 24 of A-Z, a-z, 0-9, _ and -";

/** People write a handle with an @ before it. */
export const handle = z.preprocess(
  (input) => (typeof input === "string" ? input.trim().replace(/^@/, "") : input),
  z.string(HANDLE_ERROR).regex(HANDLE, HANDLE_ERROR),
);
