// Simulations of an open server's ratings. `npm run bench fairness` prints the same figures from more runs.
import { expect, test } from "vitest";
import { median } from "../../bench/figures.ts";
import { afterFarming, gamesToSettle, rankAfterLateFarming } from "../../bench/server/fairness.ts";
import { afterGame, settledUntil } from "../../src/competition/rating.ts";
import { DAY_MS } from "../../src/domain/time.ts";
import { seeded, times } from "../support/examples.ts";

test.each([1300, 1500, 1700])("an honest newcomer of strength %i is ranked in about a dozen games", (strength) => {
  const random = seeded(strength);
  expect(median(times(200, () => gamesToSettle(strength, 0, random)))).toBeLessThanOrEqual(14);
});

test("second accounts rank nobody, whether they lose in turn or take turns at winning", () => {
  for (const accounts of [1, 5, 200])
    for (const winEvery of [1, 2]) expect(afterFarming(accounts, winEvery).provisional).toBe(true);
});

test.each([10, 200])("%i wins over second accounts just before a first rank do not lift it past the expert", (wins) => {
  const random = seeded(wins);
  expect(median(times(100, () => rankAfterLateFarming(wins, random)))).toBeLessThan(1700);
});

test("games that count for nothing do not put off the day on which an idle player loses their rank", () => {
  const settled = { rating: 1700, deviation: 100, volatility: 0.06, games: 20, wins: 10, playedAt: 0 };
  const after = afterGame(settled, { rating: 1500, deviation: 350 }, 1, 10 * DAY_MS, "none");
  expect([after.games, settledUntil(after)]).toEqual([21, settledUntil(settled)]);
});
