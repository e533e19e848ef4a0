import { expect, test } from "vitest";
import { formatBoard, PRESETS, parseFleet, randomFleet, resolveSettings } from "../../src/domain/index.ts";
import { accepted, seeded } from "../support/examples.ts";
import { table } from "../support/table.ts";

const read = (picture, rules = { rows: 4, cols: 4, ships: [3, 2] }) => {
  const fleet = parseFleet(picture, accepted(resolveSettings({ rules })).rules);
  return fleet.ok ? fleet.value.map(({ cells }) => cells.join(" ")) : fleet.detail;
};
const ROWS = ["AAA.", "B...", "B...", "...."];
const between = (separator, rows = ROWS) => rows.map((row) => [...row].join(separator));

test.each(
  [
    ROWS.join("\n"),
    `${ROWS.join("\r\n")}\r\n`,
    `\ufeff${ROWS.join("\r")}`,
    `\n    ${ROWS.join("\n    ")}\n  `,
    "AAA \nB   \nB   \n    \n",
    ...[",", ";", "\t", " ", ", ", "  "].map((separator) => between(separator)),
    "A,A,A,\nB,,,\nB,,,\n,,,\n",
    "A\tA\tA\t\nB\t\t\t\nB\t\t\t\n\t\t\t\n",
    between(",").map((row) => row.replace(/[^,]/g, '"$&"')),
    [
      [1, 1, 1, 0],
      [2, 0, 0, 0],
      [2, 0, 0, 0],
      [0, 0, 0, 0],
    ],
    [
      [10, 10, 10, -1],
      [12, -1, -1, -1],
      [12, -1, -1, -1],
      [-1, -1, -1, -1],
    ],
    ROWS.map((row) => [...row].map((mark) => (mark === "." ? null : mark))),
    ["AAAW", "BWWW", "BWWW", "WWWW"],
    ROWS.map((row) => `${row},`),
    `${between(",").join(",\n")},\n`,
    ...["# my fleet", "Mine", "My fleet\n", "// ..", "#ours\nGame 2"].map((top) => `${top}\n${ROWS.join("\n")}`),
    [",A,B,C,D", ...between(",").map((row, index) => `${index + 1},${row}`)],
    ["A1 C1", "A2 A3"],
    ["a2-a3", "A1 B1 C1"],
    [["A1", "C1"], "A2 down"],
    ["🚢🚢🚢🟦", "⛵️🟦🟦🟦", "⛵️🟦🟦🟦", "🟦🟦🟦🟦"],
  ].map((picture) => [picture]),
)("%j is read", (picture) => expect(read(picture)).toEqual(["A1 B1 C1", "A2 A3"]));

test.each([
  [ROWS.slice(1).join("\n"), "this has 3 rows"],
  [["A,A,A,.", "B,.,.", "B,.,.,.", ".,.,.,."], 'row 2, "B,.,.", has 3'],
  [["AAAW", "BWWW", "BWW.", "WWWW"], "is not straight"],
  [["AAAA", "AAAA", "WWWW", "WWWW"], "equally common"],
  ["AAA.\nB...\n\nB...\n....", "this has 5 rows"],
  [["AB..", ...ROWS], "this has 5 rows"],
  [["###.", "#...", "#...", "...."], "Ships touch at A1 and have the same mark"],
  [["A1 C1"], "lists 1 place, and the rules have 2 ships"],
  [["A1 C1", "A3 A6"], '"A6" is off the board'],
])("%j is refused, and not misread", (picture, cause) => expect(read(picture)).toContain(cause));

test("marks join at corners only where the rules need it", () => {
  const picture = ["#...", ".#..", "....", "...."];
  const small = { rows: 4, cols: 4 };
  expect(read(picture, { ...small, ships: 2 })).toEqual(["A1", "B2"]);
  expect(read(picture, { ...small, ships: [2], diagonals: true })).toEqual(["A1 B2"]);
  expect(read(picture, { ...small, ships: [{ name: "Pair", shape: [".#", "#."] }] })).toEqual(["A1 B2"]);
  expect(read(picture, { ...small, ships: 2, land: ["B2"] })).toContain("B2, which is land");
});

test("a ship that has a shape is matched before a straight one that could lie anywhere", () => {
  const ships = [2, { name: "Flat", shape: ["##"] }];
  expect(read(["AA..", "....", "B...", ".B.."], { rows: 4, cols: 4, ships, diagonals: true })).toEqual([
    "A3 B4",
    "A1 B1",
  ]);
});

test.each([1, 2, 3, 4, 5, 6])(
  "the letters of a classic board read back with each ship under its own name (%i)",
  (seed) => {
    const { rules } = PRESETS.classic;
    const fleet = randomFleet(rules, seeded(seed));
    const { board } = table({}, [fleet, fleet]).view(0).seats[0];
    expect(accepted(parseFleet(formatBoard(board, "letters"), rules))).toEqual(fleet);
  },
);

test("a board in the marks style reads back, with its labels and its shots", () => {
  const { rules } = PRESETS["sea-battle"];
  const fleet = randomFleet(rules, seeded(1));
  const game = table({ preset: "sea-battle", opponent: "human", first: 1 }, [fleet, fleet]);
  game.fire(1, fleet[0].cells[1]);
  game.fire(1, fleet[9].cells[0]);
  const cellsOf = (ships) => ships.map(({ cells }) => cells.join()).sort();
  expect(cellsOf(accepted(parseFleet(formatBoard(game.view(0).seats[0].board), rules)))).toEqual(cellsOf(fleet));
});
