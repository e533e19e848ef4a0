import fc from "fast-check";
import { expect, test } from "vitest";
import { hintFor } from "../../src/computer/hint.ts";
import { chooseShots } from "../../src/computer/index.ts";
import { placeFleet } from "../../src/computer/placement.ts";
import { isStraightGame } from "../../src/computer/straight/straight-odds.ts";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { cellAt } from "../../src/domain/board/cell.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { groupAsTold } from "../../src/domain/board/report.ts";
import { parseFleet } from "../../src/domain/fleet/fleet.ts";
import { cellNamesOf, clash, placesOf } from "../../src/domain/fleet/place.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";
import { SEEDED } from "../support/arbitraries.ts";
import { seeded } from "../support/examples.ts";
import { anyRules, movesToSink, positions } from "./support.ts";

test.each(LEVELS)("%s places a legal fleet under any rules, and sinks it with legal moves", (level) => {
  const property = fc.property(anyRules(8, 5), fc.nat(), (rules, seed) => {
    const fleet = placeFleet(rules, level, seeded(seed));
    expect(parseFleet(fleet, rules)).toEqual({ ok: true, value: fleet });
    expect(movesToSink(rules, level, seeded(seed), fleet, { choose: chooseShots })).toBeGreaterThan(0);
  });
  fc.assert(property, { ...SEEDED, numRuns: 60 });
});

function everyBoard(rules) {
  const layouts = rules.ships.reduce(
    (sofar, ship) =>
      sofar.flatMap((layout) =>
        placesOf(ship, rules)
          .filter((place) => !layout.some((other) => clash(place, other, rules)))
          .map((place) => [...layout, place]),
      ),
    [[]],
  );
  const fleetOf = (layout) =>
    layout.map((place, ship) => ({ name: rules.ships[ship].name, cells: cellNamesOf(place) }));
  return layouts.map((layout) => launch(fleetOf(layout), rules));
}

test("on a small board a hint's odds are the share of all fleets that would have been told the same", () => {
  const isSmall = (rules) =>
    !isStraightGame(rules) && rules.ships.reduce((count, ship) => count * placesOf(ship, rules).length, 1) < 2000;
  const property = fc.property(anyRules(5, 3).filter(isSmall), fc.nat(), (rules, seed) => {
    let boards = everyBoard(rules);
    let replayed = 0;
    for (const { history, board } of positions(rules, seed % 2 ? "easy" : "hard", seeded(seed))) {
      for (const told of groupAsTold(history.slice(replayed), rules)) {
        const cells = told.map(({ at }) => at);
        boards = boards
          .map((each) => playMove(each, cells, rules))
          .flatMap((move) => (JSON.stringify(move.reports) === JSON.stringify(told) ? [move.board] : []));
      }
      replayed = history.length;
      boards = boards.filter(({ grid, afloat }) => afloat.length > 0 && grid.join() === board.grid.join());
      const { odds } = hintFor(rules, history, seeded(1), board.grid);
      for (const at of untriedCells(board.grid)) {
        const holding = boards.filter(({ fleet }) => fleet.some(({ cells }) => cells.includes(at)));
        expect(odds[cellAt(at).row][cellAt(at).col], at).toBeCloseTo(holding.length / boards.length, 3);
      }
    }
  });
  fc.assert(property, { ...SEEDED, numRuns: 80, endOnFailure: true });
});
