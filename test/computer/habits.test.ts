import { expect, test } from "vitest";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { seeded, times } from "../support/examples.ts";
import { meanOf, movesToSink, positions } from "./support.ts";

const { rules } = PRESETS.classic;
const fleetOf = (seed, changes) => randomFleet({ ...rules, ...changes }, seeded(seed));
const lastOf = (level, fleet, past) => [...positions(rules, level, seeded(1), fleet, { past })].at(-1).history;

test.each([
  ["classic", 17],
  ["german", 30],
  ["planes", 3],
])("on %s the expert goes straight to a fleet that it has met five times", (preset, shots) => {
  const { rules } = PRESETS[preset];
  const fleet = randomFleet(rules, seeded(1));
  expect(movesToSink(rules, "expert", seeded(1), fleet, { past: times(5, () => fleet) })).toBeLessThanOrEqual(
    shots + 1,
  );
});

test("it learns that someone keeps to one half of the board", () => {
  const games = times(10, (game) => {
    const [fleet, ...past] = times(6, (index) => fleetOf(10 * game + index, { rows: 5 }));
    return movesToSink(rules, "expert", seeded(game), fleet, { past });
  });
  expect(meanOf(games)).toBeLessThan(33);
});

test("a habit that is dropped costs only a few shots", () => {
  const past = times(5, () => fleetOf(100));
  expect(meanOf(times(10, (game) => movesToSink(rules, "expert", seeded(game), fleetOf(game), { past })))).toBeLessThan(
    55,
  );
});

test("a past with no habit in it changes nothing, and nor do fleets from before the last 20", () => {
  const fleet = fleetOf(100);
  const past = [...times(30, () => fleet), ...times(20, (seed) => fleetOf(seed))];
  expect(lastOf("expert", fleet, past)).toEqual(lastOf("expert", fleet, []));
});

test.each(["easy", "medium", "hard"])("%s ignores the past", (level) => {
  const fleet = fleetOf(1);
  expect(lastOf(level, fleet, [fleet, fleet, fleet])).toEqual(lastOf(level, fleet, []));
});
