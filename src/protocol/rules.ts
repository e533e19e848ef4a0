import * as z from "zod";
import {
  MAX_SHIPS,
  MAX_SIDE,
  MAX_SOLO_SHOTS,
  MAX_TURN_SECONDS,
  MIN_SIDE,
  ORIENTATIONS,
  REPEAT_RULES,
  type Rules,
  type RulesInput,
  TURN_RULES,
} from "../domain/rules/rules.ts";
import { fields, flag, integer, name, oneOf } from "./fields.ts";

const SHIPS_ERROR = `must be a count of one-cell ships, or a list of sizes or of {name, size}, with 1 to ${MAX_SHIPS} ships`;

const size = integer(1, MAX_SIDE);
const shipClass = fields({ name, size });

const ruleFields = {
  rows: integer(MIN_SIDE, MAX_SIDE),
  cols: integer(MIN_SIDE, MAX_SIDE),
  ships: z.array(shipClass),
  orientation: oneOf(ORIENTATIONS),
  touching: flag.describe("When false, ships keep apart, and a sinking clears the water around the ship."),
  turn: oneOf(TURN_RULES).describe("streak: a hit keeps the turn. salvo: one shot for each own ship afloat."),
  nameOnHit: flag.describe("Every hit names its ship. Otherwise only the sinking does."),
  repeats: oneOf(REPEAT_RULES).describe("A shot at a tried cell is refused, or (solo only) is a miss."),
  shotLimit: integer(1, MAX_SOLO_SHOTS).nullable().describe("Solo only."),
  partialFleet: flag.describe("Solo only. Any subset of the ships may be deployed."),
  cheat: flag.describe("Never against a human."),
  hints: flag.describe("Never against a human."),
  turnSeconds: integer(1, MAX_TURN_SECONDS).nullable().describe("Time for deploying and for each move."),
};

const shipList = z
  .array(z.union([size, shipClass], `must be a size from 1 to ${MAX_SIDE}, or {name, size}`))
  .min(1, SHIPS_ERROR)
  .max(MAX_SHIPS, SHIPS_ERROR);

export const rules = z.object(ruleFields).meta({ id: "Rules" }) satisfies z.ZodType<Rules>;

export const rulesInput = fields({ ...ruleFields, ships: z.union([integer(1, MAX_SHIPS), shipList], SHIPS_ERROR) })
  .partial()
  .meta({ id: "RulesInput", description: "Overrides any of the preset's rules." }) satisfies z.ZodType<RulesInput>;
