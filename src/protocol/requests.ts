import * as z from "zod";
import { PRESET_NAMES } from "../domain/presets.ts";
import { LEVELS, OPPONENTS } from "../domain/rules.ts";
import { BOARD_STYLES } from "../domain/text-board.ts";
import { cell, fields, fleet, idempotencyKey, name, oneOf, seat } from "./fields.ts";
import { MIN_SECRET_KEY_LENGTH } from "./limits.ts";
import { rulesInput } from "./rules.ts";

const SEED_ERROR = "must be a string, or an integer below 2^53";

const preset = oneOf(PRESET_NAMES).optional().describe("Default: classic.");
const player = { name: name.optional(), fleet: fleet.optional() };

export const createBody = fields({
  preset,
  rules: rulesInput.optional(),
  opponent: oneOf(OPPONENTS).optional().describe("Default: the preset's."),
  level: oneOf(LEVELS).nullish().describe("For the computer only."),
  ...player,
  first: seat.optional().describe("The seat that fires first. Default: 0."),
  seed: z
    .union([z.string(), z.int(SEED_ERROR)], SEED_ERROR)
    .nullish()
    .describe("Makes the game repeatable within one release. Not against a human."),
});

export const matchBody = fields({
  preset,
  pool: name.optional().describe("Only callers with the same pool are paired. Case does not matter."),
  ...player,
});

export const joinBody = fields({ invite: z.string("must be the invite, as a string").trim(), ...player });

export const deployBody = fields({ fleet: fleet.optional() })
  .refine((body) => "fleet" in body, `needs a "fleet"`)
  .meta({ required: ["fleet"] });

export const fireBody = fields({ at: cell.optional(), salvo: z.array(cell, "must be a list of cells").optional() })
  .refine((body) => "at" in body !== "salvo" in body, `needs either "at" or "salvo"`)
  .meta({ minProperties: 1, maxProperties: 1 });

export const rematchBody = fields({ fleet: player.fleet });

export const emptyBody = fields({});

export const retryKey = idempotencyKey(1);

export const secretKey = idempotencyKey(MIN_SECRET_KEY_LENGTH);

function numberInQuery(form: RegExp, type: "integer" | "number", error: string): z.ZodType<number> {
  const parse = (input: unknown): unknown => (typeof input === "string" && form.test(input) ? Number(input) : input);
  return z.preprocess(parse, z.number(error).min(0).meta({ type }));
}

export const afterQuery = numberInQuery(/^\s*\d+\s*$/, "integer", "must be a version: a whole number from 0");

export const waitQuery = numberInQuery(/^\s*\d+(\.\d+)?\s*$/, "number", "must be a number of seconds from 0");

export const styleQuery = oneOf(BOARD_STYLES);

/** Who takes a seat, and with what. */
export interface Player {
  readonly name?: string;
  readonly fleet?: unknown;
}

/** What a seated player does, by HTTP or by socket. */
export type Action =
  | ({ readonly type: "fire" } & z.output<typeof fireBody>)
  | ({ readonly type: "deploy" } & z.output<typeof deployBody>)
  | { readonly type: "concede" | "cheat" };
