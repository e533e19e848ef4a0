import fc from "fast-check";
import published from "glicko2-lite";
import { expect, test } from "vitest";
import { afterIdling, afterPeriod, UNRATED } from "../../src/competition/glicko.ts";
import { LEVEL_RATINGS } from "../../src/competition/level-ratings.ts";
import { afterGame, settledUntil, viewOfRating } from "../../src/competition/rating.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { DAY_MS } from "../../src/domain/time.ts";
import { seeded } from "../support/examples.ts";

const against = (rating, deviation, score) => ({ opponent: { rating, deviation }, score });

test("it reproduces the worked example in Glickman's paper", () => {
  const { rating, deviation, volatility } = afterPeriod({ rating: 1500, deviation: 200, volatility: 0.06 }, [
    against(1400, 30, 1),
    against(1550, 100, 0),
    against(1700, 300, 0),
  ]);
  // The paper rounds each step to four places, which moves its last digits by one.
  expect(Math.abs(rating - 1464.06)).toBeLessThan(0.01);
  expect(Math.abs(deviation - 151.52)).toBeLessThan(0.01);
  expect(Math.abs(volatility - 0.05999)).toBeLessThan(0.00001);
});

test("it agrees with glicko2-lite", () => {
  const strength = [fc.integer({ min: 500, max: 2500 }), fc.integer({ min: 30, max: 340 })];
  const games = fc.array(fc.tuple(...strength, fc.constantFrom(0, 1)), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(...strength, fc.integer({ min: 40, max: 90 }), games, (rating, deviation, thousandths, played) => {
      const volatility = thousandths / 1000;
      const ours = afterPeriod(
        { rating, deviation, volatility },
        played.map((game) => against(...game)),
      );
      const theirs = published(rating, deviation, volatility, played, { tau: 0.5 });
      expect(ours.rating).toBeCloseTo(theirs.rating, 2);
      expect(ours.deviation).toBeCloseTo(theirs.rd, 2);
      expect(ours.volatility).toBeCloseTo(theirs.vol, 5);
    }),
    { seed: 14, numRuns: 500 },
  );
});

test("a first win over a newcomer gives 1662 ± 290", () => {
  expect(viewOfRating(afterGame(undefined, UNRATED, 1, 0), 0)).toEqual({
    rating: 1662,
    deviation: 290,
    provisional: true,
    games: 1,
    wins: 1,
  });
});

test("each whole idle day is an empty period, up to deviation 350", () => {
  const rating = { rating: 1700, deviation: 60, volatility: 0.06, games: 50, wins: 30, playedAt: 0 };
  const deviationAt = (time) => viewOfRating(rating, time).deviation;
  expect([DAY_MS - 1, DAY_MS, 100 * DAY_MS, 10_000 * DAY_MS].map(deviationAt)).toEqual([60, 61, 120, 350]);
  expect(afterIdling(afterIdling(rating, 3), 4).deviation).toBeCloseTo(afterIdling(rating, 7).deviation, 9);
  const until = settledUntil(rating);
  expect([until - 1, until].map((time) => viewOfRating(rating, time).provisional)).toEqual([false, true]);
});

test("through a million games between equals, volatility keeps to its cap and the ratings stay near each other", () => {
  // Without the cap, such a pair's volatility ran away after about 227,000 games.
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      const random = seeded(seed);
      let [ada, bob, volatility, gap] = [UNRATED, UNRATED, 0, 0];
      for (let game = 0; game < 1_000_000; game++) {
        const score = Number(random() < 0.5);
        const next = afterPeriod(ada, [{ opponent: bob, score }]);
        bob = afterPeriod(bob, [{ opponent: ada, score: 1 - score }]);
        ada = next;
        volatility = Math.max(volatility, ada.volatility, bob.volatility);
        gap = Math.max(gap, Math.abs(ada.rating - bob.rating));
      }
      expect(volatility).toBe(0.1);
      expect(gap).toBeLessThan(1000);
    }),
    { seed: 20, numRuns: 1, endOnFailure: true },
  );
}, 60_000);

test("every preset for two rates its levels, with medium at 1500 and none under 500", () => {
  const forTwo = Object.values(PRESETS).filter(({ opponent }) => opponent !== "none");
  expect(Object.keys(LEVEL_RATINGS)).toEqual(forTwo.map(({ name }) => name));
  for (const levels of Object.values(LEVEL_RATINGS)) {
    expect(levels.medium).toBe(1500);
    expect(Math.min(...Object.values(levels))).toBeGreaterThanOrEqual(500);
  }
});
