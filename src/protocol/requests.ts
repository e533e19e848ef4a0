import * as z from "zod";
import { isDay, PUZZLE_NAME } from "../competition/puzzle.ts";
import { PHRASES, type Phrase } from "../domain/game/phrases.ts";
import { PRESET_NAMES } from "../domain/rules/presets.ts";
import { LEVELS, MAX_TURN_SECONDS, OPPONENTS } from "../domain/rules/rules.ts";
import { cell, fields, flag, fleet, handle, idempotencyKey, integer, name, oneOf, optional, seat } from "./fields.ts";
import { MAX_PAGE, MIN_SECRET_KEY_LENGTH } from "./limits.ts";
import { rulesInput } from "./rules.ts";
import type { FireReply, GameReply } from "./wire/games.ts";

const SEED_ERROR = "must be a string, or an integer below 2^53";

export const preset = optional(oneOf(PRESET_NAMES)).describe("Default: classic.");
const seatChoice = {
  name: optional(name).describe("Default: a player's own name, or else Player 1 or Player 2."),
  fleet: optional(fleet).describe("Default: random. In a solo game, it is the fleet that you shoot at."),
};
const rated = optional(flag).describe("Needs a player's key, and a preset for two as it stands.");
const first = z.union([seat, oneOf(["random"])], `must be 0, 1 or "random"`);

const PUZZLE_ERROR = "must be a puzzle's name: 1 to 40 of a-z, 0-9, _ and -";
const DAY_ERROR = "must be a date, as YYYY-MM-DD";

const puzzleName = z.string(PUZZLE_ERROR).trim().regex(PUZZLE_NAME, PUZZLE_ERROR).toLowerCase();
const puzzleDay = z.string(DAY_ERROR).trim().refine(isDay, DAY_ERROR).meta({ format: "date" });

export const createBody = fields({
  preset,
  rules: optional(rulesInput),
  opponent: optional(oneOf(OPPONENTS)).describe("Default: the preset's."),
  level: optional(oneOf(LEVELS)).describe("For the computer only. Default: the preset's, or medium."),
  ...seatChoice,
  first: optional(first).describe("The seat that fires first. Default: 0."),
  seed: optional(z.union([z.string(), z.int(SEED_ERROR)], SEED_ERROR)).describe(
    "Makes the game repeatable within one release. Not against a human.",
  ),
  waitSeconds: optional(integer(1, MAX_TURN_SECONDS)).describe(
    "How long to wait for a human opponent before the game ends as unmatched. Default: no limit, unless it is rated or listed.",
  ),
  rated,
  listed: optional(flag).describe(
    "Puts a game against a human in the hall, where anyone can take its seat or watch it. It needs turnSeconds.",
  ),
  challenge: optional(handle).describe("The only player who may join. Needs a player's key."),
  puzzle: optional(puzzleName).describe("Makes a solo game against this puzzle's fleet. The site's own is daily."),
  day: optional(puzzleDay).describe("The puzzle's day, which must be today somewhere. Default: today in UTC."),
}).meta({ id: "CreateRequest" });

export const matchBody = fields({
  preset,
  pool: optional(name).describe("Only callers with the same pool are paired. Case does not matter."),
  rules: optional(rulesInput).describe("Only callers with the same rules are paired. turnSeconds defaults to 60."),
  rated,
  ...seatChoice,
}).meta({ id: "MatchRequest" });

export const invite = z.string("must be the invite, as a string").trim();

export const joinBody = fields({ invite, ...seatChoice }).meta({ id: "JoinRequest" });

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

export const sayBody = fields({ phrase: oneOf(PHRASES) }).meta({ id: "SayRequest" });

export const rematchBody = fields({
  fleet: seatChoice.fleet,
  again: optional(flag).describe("Makes a new offer if the last one was declined, cancelled or left to lapse."),
}).meta({ id: "RematchRequest" });

export const emptyBody = fields({}).meta({ id: "EmptyRequest" });

export const anyIdempotencyKey = idempotencyKey(1);

export const secretKey = idempotencyKey(MIN_SECRET_KEY_LENGTH);

function numberInQuery(form: RegExp, type: "integer" | "number", error: string): z.ZodType<number> {
  const parse = (input: unknown): unknown => (typeof input === "string" && form.test(input) ? Number(input) : input);
  return z.preprocess(parse, z.number(error).min(0).meta({ type }));
}

export const afterQuery = numberInQuery(/^\s*\d+\s*$/, "integer", "must be a version: a whole number from 0");

export const waitQuery = numberInQuery(/^\s*\d+(\.\d+)?\s*$/, "number", "must be a number of seconds from 0").describe(
  "With after: wait this many seconds, 25 at most, for a newer version.",
);

const LIMIT_ERROR = `must be a whole number from 1 to ${MAX_PAGE}`;

export const limitQuery = z.preprocess(
  (input) => (typeof input === "string" && /^\s*\d+\s*$/.test(input) ? Number(input) : input),
  z.int(LIMIT_ERROR).min(1, LIMIT_ERROR).max(MAX_PAGE, LIMIT_ERROR),
);

/** The parameters of a list of results. `cursor` is the form of its `next`. */
export function pageQuery(cursor: RegExp): { limit: z.ZodType<number>; before: z.ZodType<string> } {
  const before = z
    .string()
    .regex(cursor, `must be the "next" of an earlier page`)
    .describe("The next of the page before.");
  return { limit: limitQuery.describe("Default: 20."), before };
}

/** Who takes a seat, and with what. */
export interface SeatChoice {
  readonly name?: string;
  readonly fleet?: unknown;
}

export interface RematchChoice {
  readonly fleet?: unknown;
  readonly again?: boolean;
}

/** What a seated player does, by HTTP or by socket. */
export type Action =
  | { readonly type: "fire"; readonly at?: unknown; readonly salvo?: readonly unknown[] }
  | { readonly type: "deploy"; readonly fleet: unknown }
  | { readonly type: "say"; readonly phrase: Phrase }
  | { readonly type: "concede" }
  | { readonly type: "cancel" }
  | { readonly type: "cheat" };

export type ActionReply<Asked extends Action> = Asked["type"] extends "fire" ? FireReply : GameReply;

/** Which part of a list of results to give. */
export interface Page {
  readonly limit?: number;
  readonly before?: string;
}
