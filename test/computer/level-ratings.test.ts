import { expect, test } from "vitest";
import { LEVEL_RATINGS } from "../../src/competition/level-ratings.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";

test.each(Object.entries(LEVEL_RATINGS))("the levels of %s are rated in order", (preset, ratings) => {
  const steps = LEVELS.slice(1).map((level, below) => Math.sign(ratings[level] - ratings[LEVELS[below]]));
  expect(steps).toEqual(preset === "duel" ? [0, 0, 0] : [1, 1, 1]);
});
