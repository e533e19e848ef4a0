import { expect, test } from "vitest";
import { barsOf, minutesToNext, nextStreak, rankAmong, shareText } from "../../src/web/element/puzzle-score.ts";
import { sayIn } from "../../src/web/element/say.ts";
import { STRINGS } from "../../src/web/element/strings.ts";

const scored = (par, ...pairs) => ({ par, scores: pairs.map(([shots, games]) => ({ shots, games })) });

test.each([
  [undefined, "2026-12-25", { lastDay: "2026-12-25", days: 1 }],
  [{ lastDay: "2026-12-31", days: 4 }, "2027-01-01", { lastDay: "2027-01-01", days: 5 }],
  [{ lastDay: "2026-12-25", days: 4 }, "2026-12-25", { lastDay: "2026-12-25", days: 4 }],
  [{ lastDay: "2026-12-25", days: 4 }, "2026-12-24", { lastDay: "2026-12-25", days: 4 }],
  [{ lastDay: "2026-12-25", days: 4 }, "2026-12-27", { lastDay: "2026-12-27", days: 1 }],
])("the streak %j, after solving %s", (streak, day, next) => {
  expect(nextStreak(streak, day)).toEqual(next);
});

test("the next puzzle opens at the visitor's midnight", () => {
  expect(minutesToNext("2026-12-25", new Date(2026, 11, 25, 22, 30))).toBe(90);
  expect(minutesToNext("2026-12-25", new Date(2026, 11, 26, 0, 0))).toBe(0);
});

test("equal scores share a rank, and one that is not counted yet is added", () => {
  const puzzle = scored(44, [40, 2], [45, 3], [60, 1]);
  expect([45, 50, 17].map((own) => rankAmong(puzzle, own))).toEqual([
    { rank: 3, count: 6 },
    { rank: 6, count: 7 },
    { rank: 1, count: 7 },
  ]);
});

test.each([
  [scored(null, [41, 1]), 41],
  [scored(44, [17, 2], [41, 1], [42, 7], [100, 3]), 100],
  [scored(300, [1, 1], [676, 1]), 1],
  [scored(3, [2, 1]), 2],
])("the plot of %j holds every game, the visitor's and the par once", (puzzle, own) => {
  const bars = barsOf(puzzle, own);
  const total = (list) => list.reduce((sum, { games }) => sum + games, 0);
  expect(total(bars)).toBe(total(puzzle.scores));
  expect(bars.length).toBeLessThanOrEqual(24);
  expect(bars.filter(({ isOwn }) => isOwn).map(({ least, most }) => least <= own && own <= most)).toEqual([true]);
  expect(bars.filter(({ isPar }) => isPar)).toHaveLength(puzzle.par ? 1 : 0);
});

test("what is shared has the order of hits and misses, and no cell", () => {
  const shots = [..."--x-------xs"].map((mark) => ({ at: "B7", result: { "-": "miss", x: "hit", s: "sunk" }[mark] }));
  const share = { name: "daily", day: "2026-12-25", shots, link: "https://example.org/puzzle" };
  const say = sayIn(STRINGS);
  expect(shareText({ ...share, score: 12, par: 14 }, say).split("\n")).toEqual([
    "Battleship daily 2026-12-25",
    "12 shots, par 14",
    "🟦🟦🟥🟦🟦🟦🟦🟦🟦🟦",
    "🟥🟥",
    "https://example.org/puzzle",
  ]);
  expect(shareText({ ...share, par: 14 }, say).split("\n")[1]).toBe("Not solved");
});
