import { expect, test } from "vitest";
import { sayIn } from "../../src/web/element/say.ts";
import { STRINGS } from "../../src/web/element/strings.ts";
import { choosePuzzle, localDay, minutesToNext, streakOf } from "../../src/web/parts/puzzle/days.ts";
import { barsOf, rankAmong, shareText } from "../../src/web/parts/puzzle/score.ts";
import { leadersView } from "../../src/web/parts/puzzle/scores-view.ts";
import { seriesOf } from "../../src/web/parts/puzzle/start.ts";

const scored = (par, ...pairs) => ({ par, scores: pairs.map(([shots, games]) => ({ shots, games })) });

test.each([
  [{}, undefined, 0],
  [{ "2026-12-31": 40, "2027-01-01": 50 }, undefined, 2],
  [{ "2026-12-30": 40, "2026-12-31": 50 }, undefined, 2],
  [{ "2026-12-30": 40 }, undefined, 0],
  [{ "2026-12-30": 40, "2026-12-31": null, "2027-01-01": 50 }, undefined, 1],
  [{ "2027-01-01": 50 }, { lastDay: "2026-12-31", days: 4 }, 5],
  [{ "2027-01-01": 50 }, { lastDay: "2026-12-30", days: 4 }, 1],
])("on 1 January the days %j and the old streak %j make a streak of %i", (history, old, days) => {
  expect(streakOf(history, "2027-01-01", old)).toBe(days);
});

test("a visitor's day changes at their own midnight", () => {
  const times = [new Date(2026, 11, 25, 0, 1), new Date(2026, 11, 25, 23, 59), new Date(2026, 11, 26, 0, 0)];
  expect(times.map((time) => localDay(time.getTime()))).toEqual(["2026-12-25", "2026-12-25", "2026-12-26"]);
});

test("an unfinished puzzle is resumed after midnight until it closes, unless today's has been begun", () => {
  const close = Date.parse("2026-12-26T12:00Z");
  const seatOn = (day, more) => ({ token: "t", puzzle: `daily/classic/${day}`, ...more });
  const [old, today] = [seatOn("2026-12-25"), seatOn(localDay(close))];
  const choose = (now, ...seats) => choosePuzzle(seats, "daily/classic", now);
  expect(choose(close - 1, old)).toEqual({ seat: old });
  expect(choose(close, old)).toEqual({ missed: old });
  expect(choose(close, old, today)).toEqual({ seat: today });
  expect(choose(close, { ...old, over: true })).toEqual({});
  expect(choose(close, { ...today, puzzle: today.puzzle.replace("daily", "mine") })).toEqual({});
});

test("a puzzle's attributes are read as people write them, and one that does not fit is named", () => {
  expect(seriesOf({ puzzle: " My-Blog", preset: "Sea Battle", opponent: "none" })).toEqual({
    name: "my-blog",
    preset: "sea-battle",
  });
  const faultIn = (attributes) => {
    try {
      return seriesOf({ puzzle: "", ...attributes });
    } catch ({ key, slots }) {
      return sayIn(STRINGS)(key, slots);
    }
  };
  for (const name of ["rules", "level", "fleet", "seed", "match", "rated", "opponent"])
    expect(faultIn({ [name]: "x" })).toContain(`cannot have the ${name} attribute`);
  expect(faultIn({ preset: "practice" })).toMatch(/^A puzzle cannot have the preset practice\. It takes classic, /);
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

test("the leaders are shown by name, with the player's own line wherever it is", () => {
  const leaders = Array.from({ length: 30 }, (_, at) => ({
    rank: at + 1,
    handle: `u${at}`,
    name: `李${at}`,
    shots: 20,
  }));
  const [, list] = leadersView({ leaders }, "u25", sayIn(STRINGS));
  expect(list.children.map((line) => line.children[1].children[0]).slice(-2)).toEqual(["李9", "李25"]);
});
