import fc from "fast-check";
import { expect, test } from "vitest";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { hidesResults } from "../../src/domain/board/report.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { formatPngBoard } from "../../src/domain/format/png-board.ts";
import { BOARD_STYLES, formatBoard } from "../../src/domain/format/text-board.ts";
import { blankGame, evolve } from "../../src/domain/game/evolve.ts";
import { shotsBy } from "../../src/domain/game/facts.ts";
import { boardViewOf } from "../../src/domain/game/view.ts";
import { shuffled } from "../../src/domain/random.ts";
import { anyVariant, SEEDED } from "../support/arbitraries.ts";
import { accepted, seeded, times } from "../support/examples.ts";
import { table } from "../support/table.ts";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const namesOf = (fleet) => fleet.map(({ name }) => name);

/** All that seat 0 and a spectator can get of a game, with seat 1's board as it stood at every version. */
async function seenOf(played) {
  let game = blankGame(played.game.settings);
  const boards = played.log
    .flatMap(({ facts }) => facts)
    .map((fact) => {
      game = evolve(game, [fact], 0);
      return boardViewOf(game, 1, 0);
    });
  const pictures = [
    ...BOARD_STYLES.map((style) => formatBoard(boards.at(-1), style)),
    `${await formatPngBoard(boards.at(-1))}`,
  ];
  return [played.view(0), played.view(null), played.events(), boards, pictures];
}

test("two hidden fleets that were told the same give the same views, events and pictures", async () => {
  const compared = { all: 0, withOtherTruth: 0 };
  const property = fc.asyncProperty(anyVariant, fc.nat(), async (input, seed) => {
    const random = seeded(seed);
    const played = table(input, ["random", "random"], random);
    const { rules } = played.game.settings;
    const [own, hidden] = played.game.seats.map(({ board }) => board?.fleet);
    let twins = times(120, () => launch(randomFleet(rules, random), rules)).filter(
      ({ fleet }) => !same(fleet, hidden) && same(namesOf(fleet), namesOf(hidden)),
    );
    // The last position in which some other fleet still fits all that was told: results, cleared water and salvo sizes.
    const moves = [];
    let last = null;
    while (twins.length > 0) {
      const { turn, shotsDue, seats } = played.game;
      const cells = shuffled(untriedCells(seats[1 - turn].board.grid), random).slice(0, shotsDue);
      const told = shotsBy(turn, accepted(played.run(turn, { type: "fire", cells }))).map(
        ({ seat, ...report }) => report,
      );
      if (played.game.status !== "playing") break;
      moves.push([turn, cells]);
      const { board } = played.game.seats[1];
      const guns = ({ afloat }) => afloat.map(({ name }) => rules.ships.find((ship) => ship.name === name).shots ?? 1);
      if (turn === 0) {
        twins = twins
          .map((twin) => playMove(twin, cells, rules))
          .filter((move) => same(move.reports, told) && same(move.board.grid, board.grid))
          .map((move) => move.board)
          .filter((twin) => twin.afloat.length > 0 === board.afloat.length > 0)
          .filter((twin) => rules.turn !== "salvo" || rules.salvoSize || same(guns(twin), guns(board)))
          .filter((twin) => rules.touching || hidesResults(rules) || same(wrecksOf(twin), wrecksOf(board)));
      }
      const telling = twins.find(({ afloat }) => !same(namesOf(afloat), namesOf(board.afloat)));
      if (twins.length > 0 && (telling || !last?.telling))
        last = { twin: telling ?? twins[0], length: moves.length, telling };
    }
    if (!last) return;

    const [real, other] = [hidden, last.twin.fleet].map((fleet) => {
      const again = table(input, [own, fleet], random, () => ({ salt: `${fleet[0].cells}`, commitment: "commitment" }));
      for (const [seat, cells] of moves.slice(0, last.length)) accepted(again.run(seat, { type: "fire", cells }));
      return again;
    });
    expect(await seenOf(other)).toEqual(await seenOf(real));
    compared.all++;
    if (!same(...[real, other].map(({ log }) => log.flatMap(({ facts }) => facts.map(({ result }) => result)))))
      compared.withOtherTruth++;
  });
  await fc.assert(property, { ...SEEDED, numRuns: 200 });
  expect(compared.all).toBeGreaterThan(140);
  expect(compared.withOtherTruth).toBeGreaterThan(20);
});

/** Where ships may not touch, a named sinking tells where the ship lay. */
function wrecksOf({ fleet, afloat }) {
  return fleet.filter((ship) => !afloat.includes(ship));
}
