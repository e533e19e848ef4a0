import { expect, test } from "vitest";
import { pairedSettings, rematchSettings, resolveSettings } from "../../src/domain/rules/settings.ts";
import { accepted } from "../support/examples.ts";

test.each([
  [{}, { preset: "classic", opponent: "computer", level: "medium", first: 0, seed: null }],
  [{ preset: "duel" }, { level: "easy" }],
  [{ preset: "streak", opponent: "computer" }, { level: "medium" }],
  [{ opponent: "human" }, { level: null }],
  [{ seed: 0 }, { seed: "0" }],
  [
    { rules: { ships: [3, 2] } },
    {
      rules: {
        ships: [
          { name: "Ship 1", size: 3 },
          { name: "Ship 2", size: 2 },
        ],
      },
    },
  ],
])("%j is filled in", (input, expected) => {
  expect(accepted(resolveSettings(input))).toMatchObject(expected);
});

test.each([
  [{ opponent: "human", level: "easy" }, "invalid_request", "level"],
  [{ opponent: "human", seed: "" }, "invalid_request", "seed"],
  [{ opponent: "none", first: 1 }, "invalid_request", "first"],
  [{ preset: "practice", opponent: "computer" }, "invalid_rules", "repeats"],
  [{ opponent: "none", rules: { lastRound: true } }, "invalid_rules", "lastRound"],
  [{ rules: { turn: "salvo" }, opponent: "none" }, "invalid_rules", "salvo"],
  [{ opponent: "human", rules: { hints: true } }, "invalid_rules", "hints"],
  [{ rules: { ships: [2, { name: "ship_1", size: 2 }] } }, "invalid_rules", "match each other"],
  [{ rules: { rows: 4, cols: 4, ships: [5] } }, "invalid_rules", "Ship 1, of size 5, does not fit"],
  [{ rules: { rows: 3, cols: 3, ships: 5 } }, "invalid_rules", "half"],
  [{ rules: { ships: 26, touching: false } }, "invalid_rules", "No layout"],
])("%j is refused", (input, code, cause) => {
  expect(resolveSettings(input)).toMatchObject({ code, detail: expect.stringContaining(cause) });
});

test("a rematch swaps who is first, and drops the seed and the wait for a stranger", () => {
  const settings = accepted(resolveSettings({ seed: "x" }));
  expect(rematchSettings({ ...settings, challenge: "Bo", tournament: "cup" }, "id")).toEqual({
    ...settings,
    first: 1,
    seed: null,
    previous: "id",
  });
  expect(rematchSettings(rematchSettings(settings)).first).toBe(0);
  expect(rematchSettings(accepted(resolveSettings({ opponent: "none" }))).first).toBe(0);
  expect(rematchSettings(accepted(pairedSettings({ preset: "duel" })), "id")).toMatchObject({
    waitSeconds: null,
    rules: { turnSeconds: 60 },
  });
});

test("a program's ships may carry fields of their own, which are left out", () => {
  const { rules } = accepted(resolveSettings({ rules: { ships: [{ name: "Tug", size: 2, sunk: false }] } }));
  expect(rules.ships).toStrictEqual([{ name: "Tug", size: 2 }]);
});
