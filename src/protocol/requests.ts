import * as z from "zod";
import { PRESET_NAMES } from "../domain/presets.ts";
import { LEVELS, MAX_TURN_SECONDS, OPPONENTS } from "../domain/rules.ts";
import { BOARD_STYLES } from "../domain/text-board.ts";
import { cell, fields, fleet, idempotencyKey, integer, name, oneOf, optional, seat } from "./fields.ts";
import { MIN_SECRET_KEY_LENGTH } from "./limits.ts";
import { rulesInput } from "./rules.ts";
import type { FireReply, GameReply } from "./wire.ts";

const SEED_ERROR = "must be a string, or an integer below 2^53";

const preset = optional(oneOf(PRESET_NAMES)).describe("Default: classic.");
const sitter = { name: optional(name), fleet: optional(fleet) };
const first = z.union([seat, oneOf(["random"])], `must be 0, 1 or "random"`);

export const createBody = fields({
  preset,
  rules: optional(rulesInput),
  opponent: optional(oneOf(OPPONENTS)).describe("Default: the preset's."),
  level: optional(oneOf(LEVELS)).describe("For the computer only."),
  ...sitter,
  first: optional(first).describe("The seat that fires first. Default: 0."),
  seed: optional(z.union([z.string(), z.int(SEED_ERROR)], SEED_ERROR)).describe(
    "Makes the game repeatable within one release. Not against a human.",
  ),
  waitSeconds: optional(integer(1, MAX_TURN_SECONDS)).describe("How long to wait for a human opponent to join."),
}).meta({ id: "CreateRequest" });

export const matchBody = fields({
  preset,
  pool: optional(name).describe("Only callers with the same pool are paired. Case does not matter."),
  rules: optional(rulesInput).describe("Only callers with the same rules are paired. turnSeconds defaults to 60."),
  ...sitter,
}).meta({ id: "MatchRequest" });

export const invite = z.string("must be the invite, as a string").trim();

export const joinBody = fields({ invite, ...sitter }).meta({ id: "JoinRequest" });

export const deployBody = fields({ fleet: fleet.optional() })
  .refine((body) => "fleet" in body, `needs a "fleet"`)
  .meta({ id: "DeployRequest", required: ["fleet"] });

// A null "at" gives way to a salvo. By itself it is a cell that cannot be read.
export const fireBody = fields({ at: cell.optional(), salvo: optional(z.array(cell, "must be a list of cells")) })
  .refine(
    ({ at, salvo }) => (salvo ? at === undefined || at === null : at !== undefined),
    `needs either "at" or "salvo"`,
  )
  .meta({ id: "FireRequest", minProperties: 1 });

export const rematchBody = fields({ fleet: sitter.fleet }).meta({ id: "RematchRequest" });

export const emptyBody = fields({}).meta({ id: "EmptyRequest" });

export const retryKey = idempotencyKey(1);

export const secretKey = idempotencyKey(MIN_SECRET_KEY_LENGTH);

function numberInQuery(form: RegExp, type: "integer" | "number", error: string): z.ZodType<number> {
  const parse = (input: unknown): unknown => (typeof input === "string" && form.test(input) ? Number(input) : input);
  return z.preprocess(parse, z.number(error).min(0).meta({ type }));
}

export const afterQuery = numberInQuery(/^\s*\d+\s*$/, "integer", "must be a version: a whole number from 0");

export const waitQuery = numberInQuery(/^\s*\d+(\.\d+)?\s*$/, "number", "must be a number of seconds from 0").describe(
  "With after: wait this many seconds, 25 at most, for a newer version.",
);

export const styleQuery = oneOf(BOARD_STYLES);

/** Who takes a seat, and with what. */
export interface Sitter {
  readonly name?: string;
  readonly fleet?: unknown;
}

/** What a seated player does, by HTTP or by socket. */
export type Action =
  | { readonly type: "fire"; readonly at?: unknown; readonly salvo?: readonly unknown[] }
  | { readonly type: "deploy"; readonly fleet: unknown }
  | { readonly type: "concede" }
  | { readonly type: "cancel" }
  | { readonly type: "cheat" };

export type ActionReply<Asked extends Action> = Asked["type"] extends "fire" ? FireReply : GameReply;
