// What random play does not reach: refusals, clocks, concessions, puzzles and stored rules. See random-play.test.ts for the rest.
import { expect, test } from "vitest";
import { verify } from "../../src/client/game/verify.ts";
import { checkRematch } from "../../src/domain/game/decide.ts";
import { blankGame, outcomeOf, PRESETS, randomFleet, resolveSettings, viewOf } from "../../src/domain/index.ts";
import { accepted } from "../support/examples.ts";
import { table } from "../support/table.ts";

const SALVO = { turn: "salvo" };
const armed = [{ name: "Gunboat", size: 1, shots: 2 }];
const shaped = (shape, more) => ({ ships: [{ name: "Odd", shape, ...more }] });
const duel = (rules, fleet = { "Ship 1": "A1" }) =>
  table({ opponent: "human", rules: { rows: 3, cols: 3, ships: 1, ...rules } }, [fleet, fleet]);

test.each([
  [{ diagonals: true, orientation: "horizontal" }, /diagonals.*orientation/],
  [{ diagonals: true, touching: false }, /diagonals.*touching/],
  [{ touchCorners: true }, /touchCorners.*touching/],
  [{ ships: armed }, /shots.*turn/],
  [{ salvoSize: 3 }, /salvoSize.*turn/],
  [{ report: "salvo" }, /report.*turn/],
  [{ ...SALVO, salvoSize: 3, ships: armed }, /salvoSize.*shots/],
  [{ nameOnHit: true, sinkings: "unnamed" }, /nameOnHit.*sinkings/],
  [{ ...SALVO, sinkings: "silent" }, /sinkings.*salvoSize/],
  [{ ...SALVO, lastRound: true }, /lastRound.*salvoSize/],
  [{ land: ["K1"] }, /land.*K1.*A1 to J10/],
  [{ land: ["44"] }, /land\.0.*ambiguous/],
  [{ rows: 3, cols: 3, ships: [2, 1], land: ["A1", "B1", "C1", "A2"] }, /half of the water/],
  [{ rows: 3, cols: 3, ships: [3], land: ["A1", "B2", "C3"] }, /does not fit.*land/],
  [shaped(["#"]), /2 to 16 cells/],
  [shaped(["##", "#"]), /rows of one length/],
  [shaped(["#.#"]), /joined/],
  [shaped(["#x#"]), /drawn with/],
  [shaped(["@#@", ".#."]), /one head/],
  [shaped(["@##"]), /where its head is/],
  [shaped(["##"], { size: 3 }), /size.*is 3.*shape.*2 cells/],
  [{ ships: [{ name: "Odd" }] }, /size.*shape/],
])("%j is refused", (rules, detail) => {
  expect(resolveSettings({ rules })).toMatchObject({ code: "invalid_rules", detail: expect.stringMatching(detail) });
});

test("land is canonical, in reading order and listed once, and a shot at it says that it is land", () => {
  const game = duel({ land: ["a2", [0, 2], "C1"] });
  expect(game.view(null).rules.land).toEqual(["C1", "A2"]);
  expect(game.run(0, { type: "fire", cells: ["A2"] })).toMatchObject({
    code: "already_targeted",
    detail: expect.stringContaining("A2 is land"),
  });
});

test("a preset's salvo rules give way when its turn does, and the caller's own do not", () => {
  for (const input of [{ opponent: "none" }, { rules: { turn: "Streak" } }]) {
    const { rules } = accepted(resolveSettings({ preset: "paper-salvo", ...input }));
    expect([rules.report, rules.diagonals, rules.ships[0]]).toStrictEqual([
      "shot",
      true,
      { name: "Battleship", size: 5 },
    ]);
  }
  expect(resolveSettings({ preset: "three-shots", opponent: "none", rules: { salvoSize: 3 } }).code).toBe(
    "invalid_rules",
  );
});

test.each([
  ["the second seat concedes", (game) => game.run(1, { type: "concede" }), { winner: 0, reason: "sunk" }],
  ["the clock runs out", (game) => game.wait(5000), { winner: 0, reason: "sunk" }],
  ["the first seat concedes", (game) => game.run(0, { type: "concede" }), { winner: 1, reason: "conceded" }],
])("a last round in which %s", async (_, end, outcome) => {
  const game = duel({ lastRound: true, turnSeconds: 5 });
  game.fire(0, "A1");
  end(game);
  expect(outcomeOf(game.game)).toEqual({ kind: "win", ...outcome });
  expect((await verify({ game: game.view(null), events: game.events() })).faults).toEqual([]);
});

test("an outcome tells a draw from no game", () => {
  const kinds = ["draw", "cancelled", null].map((reason) => outcomeOf({ winner: null, reason })?.kind);
  expect(kinds).toEqual(["draw", "none", undefined]);
});

test.each([
  ["totals", (record) => record.events.findLast(({ salvo }) => salvo).salvo.hits++, "the result at B2 was false"],
  ["a draw", ({ game }) => Object.assign(game, { winner: null, reason: "draw" }), "does not follow"],
  ["a win on ships sunk", ({ game }) => Object.assign(game, { winner: 1 }), "does not follow"],
])("verify catches false %s", async (_, forge, fault) => {
  const game = duel(
    { ...SALVO, salvoSize: 2, report: "salvo", shotLimit: 2, ships: 2 },
    { "Ship 1": "A1", "Ship 2": "C3" },
  );
  game.fire(0, "A1", "B2");
  game.fire(1, "A2", "B2");
  const record = structuredClone({ game: game.view(null), events: game.events() });
  expect((await verify(record)).ok).toBe(true);
  forge(record);
  expect((await verify(record)).faults.join()).toContain(fault);
});

test("an open puzzle shows its fleet only to whoever sank it, and has no rematch", () => {
  const puzzle = { name: "daily", day: "1970-01-01", closesAt: new Date(1000).toISOString() };
  const shownAfter = (command, now) => {
    const played = table({ opponent: "none", rules: { ships: 1 } }, [null, { "Ship 1": "A1" }]);
    played.run(0, command);
    const game = { ...played.game, settings: { ...played.game.settings, puzzle } };
    expect(checkRematch(game).code).toBe("not_allowed");
    const { salt, ships } = viewOf(game, 0, "id", now).seats[1].board;
    return [salt !== null, ships[0].cells];
  };
  expect(shownAfter({ type: "concede" }, 999)).toEqual([false, null]);
  expect(shownAfter({ type: "concede" }, 1000)).toEqual([true, ["A1"]]);
  expect(shownAfter({ type: "fire", cells: ["A1"] }, 0)).toEqual([true, ["A1"]]);
});

test("rules from before the newer fields get their usual values", () => {
  const { diagonals, touchCorners, land, salvoSize, report, sinkings, lastRound, ...old } = PRESETS.duel.rules;
  expect(blankGame({ ...accepted(resolveSettings({})), rules: old }).settings.rules).toEqual(PRESETS.duel.rules);
});

test("unnamed sinkings with differing shots are refused in a new game, and a stored one still plays", () => {
  const changes = { nameOnHit: false, sinkings: "unnamed" };
  expect(resolveSettings({ preset: "paper-salvo", rules: changes }).detail).toMatch(/"unnamed".*"shots"/);
  expect(randomFleet({ ...PRESETS["paper-salvo"].rules, ...changes }, Math.random)).toHaveLength(4);
});
