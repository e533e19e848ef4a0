import fc from "fast-check";
import { chooseShots } from "../../src/computer/choose.ts";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { salvoSizeOf } from "../../src/domain/game/turns.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { accepted } from "../support/examples.ts";

export const rulesOf = (rules) => accepted(resolveSettings({ rules })).rules;

export const meanOf = (values) => values.reduce((a, b) => a + b) / values.length;

const SHAPES = [["#.", "##"], ["#.#", ".#."], ["#.", ".#"], [".@.", "###"], ["@#", "#."], ["##", "##"], ["###"]];

const ship = fc.oneof(
  fc.record({ size: fc.integer({ min: 1, max: 4 }) }),
  fc.record({ shape: fc.constantFrom(...SHAPES) }),
);

/** Rules of every kind that change what a shooter can know, on boards up to `side` cells wide. */
export const anyRules = (side, ships) =>
  fc
    .tuple(
      fc.record({
        rows: fc.integer({ min: 3, max: side }),
        cols: fc.integer({ min: 3, max: side }),
        ships: fc
          .array(ship, { minLength: 1, maxLength: ships })
          .map((fleet) => fleet.map((each, index) => ({ name: `Ship ${index + 1}`, ...each }))),
        land: fc.subarray(["A1", "B2", "C1", "C3"], { maxLength: 2 }),
      }),
      fc.constantFrom(
        {},
        { diagonals: true },
        { orientation: "horizontal" },
        { touching: false },
        { touching: false, orientation: "horizontal" },
        { touching: false, touchCorners: true },
      ),
      fc.constantFrom({}, { nameOnHit: true }, { sinkings: "unnamed" }, { sinkings: "silent" }),
      fc.constantFrom(
        {},
        { turn: "streak" },
        { turn: "salvo", salvoSize: 3 },
        { turn: "salvo", salvoSize: 3, report: "salvo" },
      ),
    )
    .map((parts) => resolveSettings({ rules: Object.assign({}, ...parts) }))
    .filter(({ ok }) => ok)
    .map(({ value }) => value.rules);

/** Each position in which a level has to move, until it has sunk a fleet that does not shoot back. Throws at an illegal move. */
export function* positions(
  rules,
  level,
  random,
  fleet = randomFleet(rules, random),
  { choose = chooseShots, past } = {},
) {
  const salvo = salvoSizeOf(rules.ships, rules);
  let history = [];
  for (let board = launch(fleet, rules); board.afloat.length > 0; ) {
    yield { history, board };
    const open = new Set(untriedCells(board.grid));
    const count = rules.turn === "salvo" ? Math.min(salvo, open.size) : 1;
    const move = choose({ rules, history, level, count, random, grid: board.grid, past });
    if (move.length !== count || !move.every((at) => open.delete(at))) throw new Error(`Illegal move: ${move}`);
    const played = playMove(board, move, rules);
    history = [...history, ...played.reports];
    board = played.board;
  }
}

export const movesToSink = (...game) => [...positions(...game)].length;

/** "A1 miss, B2 hit Carrier" as a history. */
export const shots = (text) =>
  text.split(", ").map((shot) => {
    const [at, result, ...ship] = shot.split(" ");
    return { at, result, ship: ship.join(" ") || null };
  });
