import fc from "fast-check";
import { expect, test } from "vitest";
import { explainFleet } from "../../src/domain/format/briefing.ts";
import { PRESETS, resolveSettings } from "../../src/domain/index.ts";
import { hasOwnRules } from "../../src/domain/rules/presets.ts";
import { canBeWon, isPlain } from "../../src/domain/rules/traits.ts";
import { GAME_SENTENCES } from "../../src/domain/words/catalogue.ts";
import { describeEnding, describeRules, describeSalvo, describeShot } from "../../src/domain/words/describe.ts";
import { englishFor } from "../../src/domain/words/english.ts";
import { anyVariant, SEEDED } from "../support/arbitraries.ts";
import { accepted } from "../support/examples.ts";
import { table } from "../support/table.ts";

const settingsOf = (input) => accepted(resolveSettings(input));
const rulesInWords = (input) => describeRules(settingsOf(input), englishFor(settingsOf(input).rules));
const say = englishFor(PRESETS.classic.rules);

test.each([
  [{}, "Sink every enemy ship. Take turns, one shot each."],
  [{ preset: "paper-salvo" }, "Battleship adds 3, Cruiser adds 2, Destroyer 1 adds 1 and Destroyer 2 adds 1."],
  [{ preset: "three-shots" }, "Fire salvos of 3."],
  [{ rules: { turnSeconds: 86_400 } }, "Each move has 1 day."],
  [{ rules: { turnSeconds: 90 } }, "Each move has 90 seconds."],
])("the rules of %j are told", (input, words) => expect(rulesInWords(input)).toContain(words));

test("any rules are told with every slot filled, and plain ones need only the first group", () => {
  const property = fc.property(anyVariant, (input) => {
    const settings = settingsOf(input);
    expect(rulesInWords(input)).not.toMatch(/undefined|null|[{}]/);
    if (!isPlain(settings.rules)) return;
    const keys = describeRules(
      settings,
      Object.assign((key) => key, say),
    ).split(" ");
    expect(Object.keys(GAME_SENTENCES)).toEqual(expect.arrayContaining(keys));
  });
  fc.assert(property, SEEDED);
});

test("a game of planes never speaks of ships or sinking", () => {
  const rules = { touching: false, land: ["A1"], shotLimit: 30, rows: 14, cols: 14, turn: "salvo" };
  const game = table({ preset: "planes", opponent: "human", rules }, ["random", "random"]);
  const view = game.view(0);
  const planes = englishFor(view.rules);
  const words = [
    describeRules(view, planes),
    ...explainFleet(view.rules),
    describeShot({ at: "C3", result: "sunk", ship: null }, planes),
    describeSalvo({ size: 2, hits: 2, ships: [], sunk: [null, null] }, planes),
    ...[0, 1].map((winner) => describeEnding({ ...view, winner, reason: "sunk" }, planes)),
  ];
  expect(words.join(" ")).not.toMatch(/ship|s[iau]nk|fleet/i);
});

test("a salvo's totals count each ship once, and a draw has its cause", () => {
  expect(describeSalvo({ size: 3, hits: 3, ships: ["Tug", "Tug", "Ark"], sunk: ["Tug"] }, say)).toBe(
    "3 hits, on Tug ×2 and Ark; sank Tug",
  );
  expect(describeSalvo({ size: 2, hits: 2, ships: [], sunk: [null, null] }, say)).toBe("2 hits; sank 2 ships");
  const game = table({ opponent: "human", rules: { shotLimit: 1 } });
  for (const seat of [0, 1]) game.fire(seat, "A10");
  expect(describeEnding(game.view(0), say)).toBe("The shots ran out, and both sides sank as many ships.");
});

test("a clock or hints leave a game its preset, and a solo game can lack the shots to be won", () => {
  const changes = [{ turnSeconds: 60, hints: true }, { rows: 9 }];
  expect(changes.map((rules) => hasOwnRules(settingsOf({ rules })))).toEqual([false, true]);
  expect([10, 11].map((ships) => canBeWon(settingsOf({ preset: "ten-turns", rules: { ships } }).rules))).toEqual([
    true,
    false,
  ]);
});
