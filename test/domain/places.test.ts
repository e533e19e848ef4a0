import { expect, test } from "vitest";
import { packFleet } from "../../src/domain/fleet/packing.ts";
import { cellNamesOf } from "../../src/domain/fleet/place.ts";
import * as domain from "../../src/domain/index.ts";
import { accepted, FLEET, seeded, times } from "../support/examples.ts";
import { isLegal } from "../support/layouts.ts";

const { parseFleet, PRESETS, randomFleet, resolveSettings } = domain;
const { rules } = PRESETS.classic;
const destroyer = (place) => parseFleet({ ...FLEET, Destroyer: place }, rules);
const rulesOf = (input, preset) => accepted(resolveSettings({ preset, rules: input })).rules;

test.each([
  [["C4", "C5", "C6"]],
  [["c6", "C4", "5C"]],
  [
    [
      [3, 2],
      [4, 2],
      [5, 2],
    ],
  ],
  [["C6", "C4"]],
  ...["C4-C6", "C4 C6", "c6:c4", "C4 – C6", "C4 to C6", "C4..C6", "C-4 C-6", "C 4, C 6", "4C 6C", "C4,C5,C6"].map(
    (text) => [text],
  ),
  ...["C4 v", "C4,V", "c4v", "C4 vertical", " C4, Down ", "4 C v", "Ｃ４ ｖ"].map((text) => [text]),
  [{ row: 3, col: 2, direction: "v" }],
  [{ at: "C4", direction: "down" }],
])("%j stands upright", (place) => {
  expect(accepted(destroyer(place))[2].cells).toEqual(["C4", "C5", "C6"]);
});

test.each([
  ["C4,H", "C4"],
  ["C4 across", "C4"],
  ["C4 right", "C4"],
  ["C-4", "C4"],
  ["E4-C4", "C4"],
  ["4 H", "H4"],
  ["4H h", "H4"],
])("%j lies flat from %s", (place, start) => {
  const { cells } = accepted(destroyer(place))[2];
  expect([cells[0], cells[2].slice(1)]).toEqual([start, "4"]);
});

test.each([
  ["C4-C7", "4 cells long"],
  ["C4-E6", "not in one row"],
  [["C4", "C5", "D5"], "not in one row"],
  [["C4", "C5", "C7"], "gap"],
  [["C4", "C4", "C6"], "twice"],
  [["C4"], "two ends"],
  ["C4-C16", "off the board"],
  ["K4 v", "off the board"],
  ["C9 down", "run off the board"],
  ["C4 up", '"across" or "down"'],
  ["3 2", "ambiguous"],
  [null, "not a cell"],
])("%j is refused: %s", (place, why) => {
  expect(destroyer(place)).toMatchObject({
    code: "invalid_fleet",
    detail: expect.stringMatching(`^Destroyer: .*${why}`),
  });
});

test("any fleet comes back the same as a list of ships and as a picture", () => {
  const random = seeded(4);
  for (const { rules } of [PRESETS.classic, PRESETS["sea-battle"], PRESETS.practice]) {
    for (const fleet of times(40, () => randomFleet(rules, random))) {
      const listed = fleet.toReversed().map((ship) => ({ ...ship, size: 99, sunk: true }));
      expect(accepted(parseFleet(listed, rules))).toEqual(fleet);
      const markAt = (row, col) => fleet.findIndex(({ cells }) => cells.includes(domain.formatCell({ row, col })));
      const picture = times(10, (row) =>
        times(10, (col) => "abcdefghij"[markAt(row, col)] ?? ".~-0 "[col % 5]).join(""),
      );
      const hulls = (ships) => ships.map(({ cells }) => cells.join()).sort();
      expect(hulls(accepted(parseFleet(picture, rules)))).toEqual(hulls(fleet));
    }
  }
});

test("a picture's ships of one size take their names in reading order", () => {
  const fleet = accepted(parseFleet(["...🚢", "##.🚢", "....", "...."], rulesOf({ rows: 4, cols: 4, ships: [2, 2] })));
  expect(fleet).toEqual([
    { name: "Ship 1", cells: ["D1", "D2"] },
    { name: "Ship 2", cells: ["A2", "B2"] },
  ]);
});

test.each([
  [["#####", ".....", "....."], /Ships touch at A1.*different marks/],
  [["###..", "#....", "....."], /A1 is not straight.*different marks/],
  [["###..", "....."], /3 rows of 5 marks, and this has 2 rows/],
  [["###..", "....", "##..."], /row 2, "....", has 4/],
  [["aaa..", "bb...", "....."], /Ship 2 touches Ship 1/],
  [[{ name: "Ship 1", cells: "A1", colour: "red" }], /lacks Ship 2.*"colour"/],
  [[1, 2], /is not a fleet/],
])("%j is no fleet", (fleet, why) => {
  const small = rulesOf({ rows: 3, cols: 5, ships: [3, 2], touching: false });
  expect(parseFleet(fleet, small)).toMatchObject({ code: "invalid_fleet", detail: expect.stringMatching(why) });
});

test("a tight fleet that needs both directions is found a layout, and drawn", () => {
  const tight = rulesOf({ touching: false, ships: [5, 5, 4, 4, 4, 4, 3, 3, 3, 2, 2, 2, 1, 1] });
  const packed = packFleet(tight)
    .toSorted((a, b) => b.pose.cells.length - a.pose.cells.length)
    .map((place, at) => ({ name: `Ship ${at + 1}`, cells: cellNamesOf(place) }));
  expect(isLegal(packed, tight)).toBe(true);
  for (const seed of [1, 2, 3]) expect(parseFleet(randomFleet(tight, seeded(seed)), tight).ok).toBe(true);
});

test("a preset's turn gives way in a solo game, and one that was asked for does not", () => {
  expect(accepted(resolveSettings({ preset: "sea-battle", opponent: "none" })).rules.turn).toBe("alternate");
  expect(resolveSettings({ opponent: "none", rules: { turn: "salvo" } }).code).toBe("invalid_rules");
});

test("settings are read in any spelling", () => {
  expect(resolveSettings({ preset: "Sea Battle", level: "HARD", rules: { turn: "Salvo", rows: undefined } })).toEqual(
    resolveSettings({ preset: "sea-battle", level: "hard", rules: { turn: "salvo" } }),
  );
});

test.each([
  [{ preset: "chess" }, '"chess"'],
  [{ level: "nice" }, '"nice"'],
  [{ first: 2 }, '"first"'],
  [{ first: "random" }, "source of chance"],
  [{ waitSeconds: 5 }, "human"],
  [{ rules: { ships: null } }, '"ships"'],
  [{ rules: { ships: [null] } }, '"ships.0"'],
  [{ rules: { touching: "false" } }, '"touching"'],
  [{ rules: { rowz: 8 } }, '"rowz"'],
  [{ rules: [] }, "object"],
  [null, "object"],
])("the settings %j are refused with %s", (input, word) => {
  expect(resolveSettings(input).detail).toContain(word);
});

test("the other exports quote what they cannot read", () => {
  const game = domain.blankGame(accepted(resolveSettings({})));
  for (const [call, word] of [
    [() => domain.formatCell("B7"), '"B7"'],
    [() => domain.formatCell({ row: 0, col: 26 }), '"col":26'],
    [() => domain.parseCell("A1", {}), "{}"],
    [() => parseFleet(FLEET, PRESETS.classic), '"rows"'],
    [() => randomFleet(rules, 7), "7"],
    [() => randomFleet(rules, () => 42), "42"],
    [() => domain.untriedCells("~~"), '"~~"'],
    [() => domain.formatBoard(null), "null"],
    [() => domain.formatBoard({ grid: ["~"], ships: [] }, "ascii"), '"ascii"'],
    [() => domain.viewOf(game, "0", "id", 0), '"0"'],
    [() => domain.evolve(game, [{ type: "mined" }], 0), '"mined"'],
  ])
    expect(call).toThrow(word);
  const refusals = [
    [2, { type: "concede" }],
    [0, { type: "resign" }],
    [0, { type: "fire", cells: "B7" }],
    [0, { type: "join" }],
  ];
  for (const [seat, command] of refusals) expect(domain.decide(game, seat, command).code).toBe("invalid_request");
});
