import { expect, test } from "vitest";
import { hintFor } from "../../src/computer/hint.ts";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { cellAt } from "../../src/domain/board/cell.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { pick } from "../../src/domain/random.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { accepted, seeded, times } from "../support/examples.ts";
import { allLayouts } from "../support/layouts.ts";

/** Calls `inspect` before each shot of a game that follows a hint half of the time. */
function wander(rules, seed, inspect) {
  const random = seeded(seed);
  const history = [];
  for (let board = launch(randomFleet(rules, random), rules); board.afloat.length > 0; ) {
    const { at, odds } = hintFor(rules, history, random);
    const open = untriedCells(board.grid);
    inspect({ board, history, open, oddsAt: (name) => odds[cellAt(name).row][cellAt(name).col] });
    const move = playMove(board, [random() < 0.5 ? at : pick(open, random)], rules);
    history.push(...move.reports);
    board = move.board;
  }
}

function agrees(layout, history, rules) {
  const fired = history.map(({ at }) => at);
  const { at, result, ship } = history.at(-1);
  const index = layout.findIndex((cells) => cells.includes(at));
  if (index < 0) return result === "miss";
  const sunk = layout[index].every((cell) => fired.includes(cell));
  return result === (sunk ? "sunk" : "hit") && (ship === null || ship === rules.ships[index].name);
}

test.each([
  [{ rows: 4, cols: 4, ships: [3, 2, 2] }, 0.0001],
  [{ rows: 4, cols: 5, ships: [3, 2, 1], touching: false }, 0.0001],
  [{ rows: 4, cols: 4, ships: [3, 2, 2], nameOnHit: true }, 0.0001],
  [{ rows: 3, cols: 6, ships: [3, 3, 2], orientation: "horizontal" }, 0.0001],
  // Too many layouts to count in a request, so these are the estimates.
  [{ rows: 6, cols: 6, ships: [4, 3, 2] }, 0.05],
  [{ rows: 6, cols: 6, ships: [3, 3, 2], touching: false }, 0.1],
])("odds on %j match an independent enumeration within %f", (input, tolerance) => {
  const { rules } = accepted(resolveSettings({ rules: input }));
  const everything = allLayouts(rules);
  for (let seed = 0; seed < 6; seed++) {
    let layouts = everything;
    wander(rules, seed, ({ history, open, oddsAt }) => {
      if (history.length > 0) layouts = layouts.filter((layout) => agrees(layout, history, rules));
      const counts = {};
      for (const layout of layouts) for (const cell of layout.flat()) counts[cell] = (counts[cell] ?? 0) + 1;
      const errors = open.map((cell) => Math.abs(oddsAt(cell) - (counts[cell] ?? 0) / layouts.length));
      expect(Math.max(...errors)).toBeLessThanOrEqual(tolerance);
    });
  }
});

test("odds on classic are calibrated", () => {
  const bands = times(4, () => ({ said: 0, ships: 0, cells: 0 }));
  for (let seed = 0; seed < 120; seed++) {
    wander(PRESETS.classic.rules, seed, ({ board, open, oddsAt }) => {
      for (const cell of open) {
        const band = bands[[0.1, 0.25, 0.6, 2].findIndex((top) => oddsAt(cell) < top)];
        band.said += oddsAt(cell);
        band.ships += board.fleet.some(({ cells }) => cells.includes(cell)) ? 1 : 0;
        band.cells++;
      }
    });
  }
  for (const { said, ships, cells } of bands) expect(Math.abs(said - ships) / cells).toBeLessThan(0.04);
});
