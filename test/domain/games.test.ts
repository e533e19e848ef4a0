import { describe, expect, test } from "vitest";
import { formatBoard } from "../../src/domain/format/text-board.ts";
import { FLEET, times } from "../support/examples.ts";
import { table } from "../support/table.ts";

const boats = (...cells) => Object.fromEntries(cells.map((cell, index) => [`Ship ${index + 1}`, cell]));

describe("practice", () => {
  const practice = (fleet) => table({ preset: "practice" }, [null, fleet]);

  test("answers miss, hit or the sunken ship, and a second shot at a hit is a miss", () => {
    const game = practice(FLEET);
    expect(
      [
        [9, 7],
        [9, 8],
        [9, 8],
        [9, 9],
        [9, 9],
      ].map((at) => game.fire(0, at)),
    ).toEqual(["miss", "hit", "miss", "sunk Patrol Boat", "miss"]);
    expect(game.view(0).seats[1].board.grid[9]).toBe("~~~~~~~-XX");
  });

  test("prints letters, showing ships only after a cheat", () => {
    const game = practice({ Carrier: [0, 4] });
    const topRow = () => formatBoard(game.view(0).seats[1].board, "letters").split("\n")[0];
    expect(topRow()).toBe("W W W W W W W W W W");
    game.run(0, { type: "cheat" });
    expect(topRow()).toBe("W W W W C C C C C W");
    game.fire(0, "F1");
    expect(topRow()).toBe("W W W W C H C C C W");
    expect(game.run(0, { type: "cheat" }).value).toEqual([]);
    expect(game.view(null).seats[1].board.ships[0].cells).toBeNull();
  });

  test("an empty board is already won", () => {
    expect(practice({}).game).toMatchObject({ status: "finished", winner: 0, reason: "sunk" });
  });

  test("ends after 2,000 shots", () => {
    const game = practice(FLEET);
    expect(new Set(times(2000, () => game.fire(0, "A1")))).toEqual(new Set(["miss"]));
    expect(game.game).toMatchObject({ winner: 1, reason: "out_of_shots" });
  });
});

test("duel: the first to shoot wins a level round", () => {
  const game = table({ preset: "duel", rules: { rows: 2, cols: 3, ships: 2 } }, [boats("A1", "B1"), boats("A1", "B1")]);
  expect([game.fire(0, "A1"), game.fire(1, "A1"), game.fire(0, "B1"), game.fire(1, "B1")]).toEqual([
    "sunk Ship 1",
    "sunk Ship 1",
    "sunk Ship 2",
    "game_over",
  ]);
  expect(game.view(0)).toMatchObject({ winner: 0, seats: [{ hits: 2 }, { hits: 1 }] });
});

test.each([
  ["E1", 0, "sunk"],
  ["E2", 1, "out_of_shots"],
])("ten-turns: a tenth shot at %s", (last, winner, reason) => {
  const game = table({ preset: "ten-turns" }, [null, boats("A1", "B1", "C1", "D1", "E1")]);
  for (const at of ["A1", "B1", "C1", "D1", "A8", "B8", "C8", "D8", "E8"]) game.fire(0, at);
  expect([game.fire(0, "A8"), game.fire(0, "I1"), game.view(0).seats[0].shotsLeft]).toEqual([
    "already_targeted",
    "invalid_cell",
    1,
  ]);
  game.fire(0, last);
  expect(game.game).toMatchObject({ winner, reason });
  const lines = formatBoard(game.view(null).seats[1].board).split("\n");
  expect([lines[0], lines[1], lines[8]]).toEqual([
    "  A B C D E F G H",
    `1 X X X X ${winner ? "#" : "X"} ~ ~ ~`,
    "8 - - - - - ~ ~ ~",
  ]);
});

test("streak: a hit keeps the turn, a miss passes it, and a refusal changes nothing", () => {
  const game = table({ preset: "streak" });
  const moves = [
    [1, "A1"],
    [0, "I10"],
    [0, "I10"],
    [0, "K1"],
    [0, "J10"],
    [0, "A1"],
    [0, "B1"],
    [1, "A1"],
  ];
  expect(moves.map(([seat, at]) => game.fire(seat, at))).toEqual([
    "not_your_turn",
    "hit",
    "already_targeted",
    "invalid_cell",
    "sunk Patrol Boat",
    "miss",
    "not_your_turn",
    "miss",
  ]);
});

test("nameOnHit names every hit", () => {
  expect(table({ opponent: "human", rules: { nameOnHit: true } }).fire(0, "E1")).toBe("hit Carrier");
});

describe("salvo", () => {
  const fleet = boats("A1", "E1", "E4");
  const salvo = () =>
    table({ preset: "salvo", opponent: "human", rules: { rows: 4, cols: 5, ships: 3, touching: false } }, [
      fleet,
      fleet,
    ]);

  test("is checked for count, then cells", () => {
    const game = salvo();
    expect(game.fire(0, "Z9")).toBe("wrong_shot_count");
    expect(game.fire(0, "Z9", "A1", [0, 0])).toBe("wrong_shot_count");
    expect(game.fire(0, "A1", "B1", "Z9")).toBe("invalid_cell");
    expect(game.game.seats[0].hits).toBe(0);
  });

  test("clears water on the way, shrinks with the fleet and stops at the win", () => {
    const game = salvo();
    expect(game.fire(0, "A1", "B2", "A4")).toBe("sunk Ship 1, miss, miss");
    expect(game.view(null)).toMatchObject({
      shotsDue: 2,
      seats: [{ misses: 2 }, { board: { grid: ["X.~~~", "..~~~", "~~~~~", "-~~~~"] } }],
    });
    expect(game.view(null).seats[1].board.ships.map(({ cells }) => cells)).toEqual([["A1"], null, null]);
    game.fire(1, "C1", "C2");
    expect(game.fire(0, "B1", "C1", "C2")).toBe("already_targeted");
    expect(game.fire(0, "E1", "E4", "C3")).toBe("sunk Ship 2, sunk Ship 3");
  });
});

describe("clocks", () => {
  const timed = (fleets) => table({ opponent: "human", rules: { turnSeconds: 10 } }, fleets);

  test("a move restarts the clock, and whoever runs out loses", () => {
    const game = timed();
    game.wait(9999);
    game.fire(0, "A1");
    game.wait(9999);
    expect(game.game.status).toBe("playing");
    game.wait(1);
    expect(game.game).toMatchObject({ winner: 0, reason: "timeout", deadline: null });
  });

  test.each([[1], [null]])("deploying has one deadline (winner: %s), and the fleets stay hidden", (winner) => {
    const game = timed(["later", "later"]);
    game.wait(6000);
    if (winner) game.run(1, { type: "deploy", fleet: FLEET });
    game.wait(4000);
    expect(game.game).toMatchObject({ winner, reason: "timeout" });
    expect(JSON.stringify(game.view(0))).not.toMatch(/E1|"salt":"/);
  });
});

test("a seat that has no shots left is given no last round", () => {
  const ships = [{ name: "Plane", shape: ["#@#", ".#."] }];
  const fleet = { Plane: ["A1", "B1", "C1", "B2"] };
  const afterHead = (shotLimit) => {
    const game = table({ opponent: "human", rules: { ships, turn: "streak", lastRound: true, shotLimit } }, [
      fleet,
      fleet,
    ]);
    const results = [game.fire(0, "J10"), ...["A1", "C1", "J10"].map((at) => game.fire(1, at)), game.fire(0, "B1")];
    expect(results).toEqual(["miss", "hit", "hit", "miss", "sunk Plane"]);
    return game.view(0);
  };
  expect(afterHead(3)).toMatchObject({ status: "finished", winner: 0, reason: "sunk" });
  expect(afterHead(4)).toMatchObject({ status: "playing", turn: 1 });
});
