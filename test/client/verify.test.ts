import { expect, test } from "vitest";
import { Battleship, verify } from "../../src/client/index.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { FLEET } from "../support/examples.ts";
import { useServer } from "../support/server.ts";

const api = new Battleship({ url: await useServer() });

async function played(request) {
  let { seat, game } = await api.create(request);
  while (game.status === "playing")
    ({ game } = await seat.salvo(untriedCells(game.seats[1].board.grid).slice(0, game.shotsDue)));
  return seat.read({ after: 0 });
}

test.each([
  { preset: "salvo", rules: { touching: false, nameOnHit: true } },
  { preset: "sea-battle" },
  { preset: "ten-turns" },
  { preset: "practice" },
  { preset: "practice", fleet: {} },
])("an honest game of %j passes", async (request) =>
  expect(await verify(await played(request))).toEqual({ ok: true, faults: [] }),
);

const honest = await played({ opponent: "none", fleet: FLEET, rules: { shotLimit: 6 } });
const shipsOf = ({ game }) => game.seats[1].board.ships;

test.each([
  ["a moved ship", (record) => Object.assign(shipsOf(record)[4], { cells: ["A10", "B10"] }), "Seat 1: a ship moved."],
  [
    "a false miss",
    ({ events }) =>
      Object.assign(
        events.find(({ at }) => at === "E1"),
        { result: "miss" },
      ),
    "Seat 1: the result at E1 was false.",
  ],
  [
    "a bent ship",
    (record) => Object.assign(shipsOf(record)[4], { cells: ["I10", "J9"] }),
    "Seat 1: the fleet breaks the rules.",
  ],
  ["a missing ship", (record) => shipsOf(record).pop(), "Seat 1: the fleet breaks the rules."],
  [
    "a false win",
    ({ game }) => Object.assign(game, { winner: 0, reason: "sunk" }),
    "Seat 1: the outcome does not follow from the shots.",
  ],
  [
    "a withheld salt",
    ({ game }) => Object.assign(game.seats[1].board, { salt: null }),
    "Seat 1: the fleet is not shown.",
  ],
  ["a dropped event", ({ events }) => events.splice(6, 1), "Some events are missing."],
])("%s is caught", async (_, tamper, fault) => {
  const record = structuredClone(honest);
  tamper(record);
  expect(await verify(record)).toEqual({ ok: false, faults: [fault] });
});

test("a game in play cannot be verified", async () => {
  const { seat } = await api.create();
  expect((await verify(await seat.read({ after: 0 }))).ok).toBe(false);
});
