import * as z from "zod";
import { faultInName, MAX_NAME_LENGTH, matchName } from "../domain/text.ts";
import { MAX_KEY_LENGTH } from "./limits.ts";

/** An object that refuses unknown fields, and says which it knows. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(", ") || "none";
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `is not a field here (known fields: ${known})` : "must be a JSON object",
  });
}

/** An enum that matches without regard to case, spaces, dashes and underscores. */
export function oneOf<const Name extends string>(names: readonly Name[]): z.ZodType<Name> {
  const canonical = (input: unknown): unknown => (typeof input === "string" && matchName(input, names)) || input;
  return z.preprocess(canonical, z.enum(names, `must be one of ${names.join(", ")}`));
}

export function integer(min: number, max: number): z.ZodNumber {
  const error = { error: `must be a whole number from ${min} to ${max}`, abort: true };
  return z.number(error).int(error).min(min, error).max(max, error);
}

export const flag = z.boolean("must be true or false");

export const seat = z.literal([0, 1], "must be 0 or 1");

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

export const fleet = z.unknown().meta({
  id: "FleetInput",
  description:
    '"random", "later", or a map from each ship\'s name to its top-left cell. A bare cell lies horizontally.',
  examples: ["random"],
  anyOf: [
    { type: "string", enum: ["random", "later"] },
    {
      type: "object",
      additionalProperties: {
        anyOf: [
          ...CELL_FORMS,
          {
            type: "object",
            properties: { at: { anyOf: CELL_FORMS }, direction: { enum: ["horizontal", "vertical", "h", "v"] } },
            required: ["at"],
          },
        ],
      },
    },
  ],
});
