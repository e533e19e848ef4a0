// The domain's `readRules` is the one check of rules. This file passes its faults on, and describes the fields for OpenAPI.
import * as z from "zod";
import { MAX_NAME_LENGTH } from "../domain/input/names.ts";
import { readRules } from "../domain/rules/parse-rules.ts";
import {
  MAX_SALVO,
  MAX_SHAPE_CELLS,
  MAX_SHIPS,
  MAX_SHOTS_PER_SHIP,
  MAX_SIDE,
  MAX_SOLO_SHOTS,
  MAX_TURN_SECONDS,
  MIN_SHAPE_CELLS,
  MIN_SIDE,
  ORIENTATIONS,
  REPEAT_RULES,
  REPORT_RULES,
  type Rules,
  type RulesInput,
  SINKING_RULES,
  TURN_RULES,
} from "../domain/rules/rules.ts";
import { ANY_CELL } from "./fields.ts";

type JsonSchema = Record<string, unknown>;

const integer = (minimum: number, maximum: number): JsonSchema => ({ type: "integer", minimum, maximum });
const flag = (description: string): JsonSchema => ({ type: "boolean", description });
const oneOf = (names: readonly string[], description: string): JsonSchema => ({
  type: "string",
  enum: names,
  description,
});
const nullOrUpTo = (max: number, description: string): JsonSchema => ({
  anyOf: [integer(1, max), { type: "null" }],
  description,
});

const SHIP = {
  type: "object",
  properties: {
    name: { type: "string", minLength: 1, maxLength: MAX_NAME_LENGTH },
    size: { ...integer(1, MAX_SIDE), description: "Its number of cells. A ship with a shape may leave it out." },
    shape: {
      type: "array",
      items: { type: "string", pattern: "^[#.@]+$" },
      description: `The ship as drawn, with ${MIN_SHAPE_CELLS} to ${MAX_SHAPE_CELLS} cells: # is a cell, . is none, and a hit on @ sinks it.`,
    },
    shots: { ...integer(0, MAX_SHOTS_PER_SHIP), description: "What it adds to a salvo while afloat. Default: 1." },
  },
};

const FIELDS: Record<keyof Rules, JsonSchema> = {
  rows: integer(MIN_SIDE, MAX_SIDE),
  cols: integer(MIN_SIDE, MAX_SIDE),
  ships: { type: "array", items: { ...SHIP, required: ["name", "size"] } },
  orientation: oneOf(ORIENTATIONS, "horizontal: straight ships lie across, and shaped ones only as drawn."),
  touching: flag("When false, ships keep apart, and a sinking clears the water around the ship."),
  turn: oneOf(
    TURN_RULES,
    "streak: a hit keeps the turn. salvo: several shots a move, by default one for each own ship afloat.",
  ),
  nameOnHit: flag("Every hit names its ship. Otherwise only the sinking does."),
  repeats: oneOf(REPEAT_RULES, "A shot at a tried cell is refused, or (solo only) is a miss."),
  shotLimit: nullOrUpTo(MAX_SOLO_SHOTS, "Each seat's shots. When both are out, whoever sank more ships wins."),
  partialFleet: flag("Solo only. Any subset of the ships may be deployed."),
  cheat: flag("Never against a human."),
  hints: flag("Never against a human."),
  turnSeconds: nullOrUpTo(MAX_TURN_SECONDS, "Time for deploying and for each move."),
  diagonals: flag("Ships without a shape may lie diagonally too."),
  touchCorners: flag("With touching false, ships may still meet corner to corner."),
  land: {
    type: "array",
    items: { type: "string" },
    description: "Cells of both boards that take no ship and no shot.",
  },
  salvoSize: nullOrUpTo(MAX_SALVO, "A fixed number of shots in each salvo."),
  report: oneOf(REPORT_RULES, "Whether results are told shot by shot, or as a salvo's totals."),
  sinkings: oneOf(SINKING_RULES, "Whether a sinking is told with the ship's name, without it, or not at all."),
  lastRound: flag("If the seat that fired first sinks the fleet, the other has one more turn in which to draw."),
};

const SHIPS_INPUT = {
  anyOf: [
    { ...integer(1, MAX_SHIPS), description: "A count of one-cell ships." },
    {
      type: "array",
      minItems: 1,
      maxItems: MAX_SHIPS,
      items: { anyOf: [integer(1, MAX_SIDE), { ...SHIP, required: ["name"], additionalProperties: false }] },
    },
  ],
};

export const rules = z
  .unknown()
  .meta({ id: "Rules", type: "object", properties: FIELDS, required: Object.keys(FIELDS) }) as z.ZodType<Rules>;

export const rulesInput = z
  .unknown()
  .superRefine((input, context) => {
    for (const { path, fault } of readRules(input).faults)
      context.addIssue({ code: "custom", path: [...path], message: fault });
  })
  .meta({
    id: "RulesInput",
    description: "Overrides any of the preset's rules.",
    type: "object",
    properties: { ...FIELDS, ships: SHIPS_INPUT, land: { ...FIELDS.land, items: ANY_CELL } },
    additionalProperties: false,
  }) as z.ZodType<RulesInput>;
