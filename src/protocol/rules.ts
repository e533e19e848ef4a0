// The domain's `readRules` is the one check of rules. This file passes its faults on, and gives its fields as OpenAPI.
import * as z from "zod";
import { MAX_NAME_LENGTH } from "../domain/input/names.ts";
import { readRules } from "../domain/rules/parse-rules.ts";
import {
  type Field,
  MAX_SHAPE_CELLS,
  MAX_SHIPS,
  MAX_SHOTS_PER_SHIP,
  MAX_SIDE,
  MIN_SHAPE_CELLS,
  mapFields,
  type Rules,
  type RulesInput,
} from "../domain/rules/rules.ts";
import { ANY_CELL } from "./fields.ts";

type JsonSchema = Record<string, unknown>;

const integer = (minimum: number, maximum: number): JsonSchema => ({ type: "integer", minimum, maximum });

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

function schemaOf(field: Field): JsonSchema {
  switch (field.kind) {
    case "flag":
      return { type: "boolean" };
    case "word":
      return { type: "string", enum: field.words };
    case "ships":
      return { type: "array", items: { ...SHIP, required: ["name", "size"] } };
    case "cells":
      return { type: "array", items: { type: "string" } };
    case "whole": {
      const whole = integer(field.min, field.max);
      return field.usual === null ? { anyOf: [whole, { type: "null" }] } : whole;
    }
  }
}

const FIELDS = mapFields((field) => ({ ...schemaOf(field), description: field.about }));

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
