import { expect, test } from "vitest";
import { isOnBoard, parseCell } from "../../src/domain/board/cell.ts";
import { parseFleet } from "../../src/domain/fleet/fleet.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { escapeUnprintable } from "../../src/domain/format/text.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { parseJson } from "../../src/protocol/json.ts";
import { parseMessage } from "../../src/protocol/messages.ts";
import { PROBLEM_TYPES } from "../../src/protocol/problems.ts";
import { createBody } from "../../src/protocol/requests.ts";
import { validate } from "../../src/protocol/validate.ts";
import { seeded } from "../support/examples.ts";
import { fuzzText, fuzzValue, SAMPLES } from "../support/fuzz.ts";
import { isLegal } from "../support/layouts.ts";

const INPUTS_EACH = 25_000;
const { rules } = PRESETS.classic;
const random = seeded(6);

function parseCreate(text) {
  const json = parseJson(text);
  const body = json.ok ? validate(createBody, json.value) : json;
  return body.ok ? resolveSettings(body.value) : body;
}

test.each([
  ["cell", () => fuzzValue(SAMPLES.cell, random), (input) => parseCell(input, rules), (cell) => isOnBoard(cell, rules)],
  [
    "fleet",
    () => fuzzValue(SAMPLES.fleet, random),
    (input) => parseFleet(input, rules),
    (fleet) => typeof fleet === "string" || isLegal(fleet, rules),
  ],
  [
    "rules",
    () => fuzzText(SAMPLES.create, random),
    parseCreate,
    (settings) => isLegal(randomFleet(settings.rules, random), settings.rules),
  ],
  [
    "socket",
    () => fuzzText(SAMPLES.message, random),
    (text) => parseMessage(text).command,
    ({ action }) => /^(fire|deploy)$/.test(action.type),
  ],
])("the %s parser accepts only sound input, and explains the rest in harmless words", (_, generate, parse, isSound) => {
  const isExplained = ({ code, detail }) =>
    PROBLEM_TYPES[code].status < 500 && detail.length > 10 && detail === escapeUnprintable(detail);
  const failures = [];
  let acceptedCount = 0;
  for (let count = 0; count < INPUTS_EACH; count++) {
    const input = generate();
    const result = parse(input);
    if (result.ok) acceptedCount++;
    if (!(result.ok ? isSound(result.value) : isExplained(result))) failures.push(input);
  }
  expect(failures.slice(0, 3)).toEqual([]);
  expect(acceptedCount).toBeGreaterThan(200);
  expect(acceptedCount).toBeLessThan(INPUTS_EACH / 2);
});
