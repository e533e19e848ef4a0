import fc from "fast-check";
import { expect, test } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { blankGame, evolve } from "../../src/domain/game/evolve.ts";
import { eventOf } from "../../src/domain/game/facts.ts";
import { pick, shuffled } from "../../src/domain/random.ts";
import { anyGame, SEEDED } from "../support/arbitraries.ts";
import { seeded } from "../support/examples.ts";
import { placesFor } from "../support/layouts.ts";
import { table } from "../support/table.ts";

/** Plays random legal moves, calling `observe` after each. */
function playOut(input, seed, observe = (_game) => {}) {
  const random = seeded(seed);
  const game = table(input, ["random", "random"], random);
  while (game.game.status === "playing") {
    const { turn, shotsDue, seats } = game.game;
    const cells = shuffled(untriedCells(seats[1 - turn].board.grid), random).slice(0, shotsDue);
    game.wait(7);
    expect(game.run(turn, { type: "fire", cells }).ok).toBe(true);
    observe(game);
  }
  return game;
}

test("replaying the log, as stored, gives the state, and leaves earlier states alone", () => {
  const property = fc.property(anyGame, fc.nat(), (input, seed) => {
    const states = [];
    const { game, log } = playOut(input, seed, ({ game }) => states.push([game, structuredClone(game)]));
    const stored = JSON.parse(JSON.stringify(log));
    const replayed = stored.reduce(
      (state, { facts, time }) => evolve(state, facts, time),
      blankGame(stored[0].facts[0].settings),
    );
    expect(replayed).toEqual(game);
    expect(states[0][0]).toEqual(states[0][1]);
  });
  fc.assert(property, SEEDED);
});

test("every game ends, and the winner by sinking has hit every enemy cell once", () => {
  const property = fc.property(anyGame, fc.nat(), (input, seed) => {
    const { reason, winner, seats } = playOut(input, seed).game;
    if (reason === "sunk")
      expect(seats[winner].hits).toBe(seats[1 - winner].board.fleet.flatMap(({ cells }) => cells).length);
    else expect(seats[0].hits + seats[0].misses).toBe(input.rules.shotLimit);
  });
  fc.assert(property, SEEDED);
});

test("no view or event depends on where unseen ships lie", () => {
  let compared = 0;
  const property = fc.property(anyGame, fc.nat(), (input, seed) => {
    const random = seeded(seed);
    playOut(input, seed, ({ game, log, view }) => {
      if (game.status !== "playing") return;
      const { board } = game.seats[1];
      const moved = new Map(
        board.afloat.map((ship) => [
          ship,
          { ...ship, cells: pick(placesFor(ship.cells.length, game.settings.rules), random) },
        ]),
      );
      const fleet = board.fleet.map((ship) => moved.get(ship) ?? ship);
      const twin = table(input, []);
      twin.game = {
        ...game,
        seats: [game.seats[0], { ...game.seats[1], board: { ...board, fleet, afloat: [...moved.values()] } }],
      };
      for (const viewer of [0, null]) expect({ ...twin.view(viewer), now: 0 }).toEqual({ ...view(viewer), now: 0 });
      const deployed = log.flatMap(({ facts }) => facts).findLast(({ type }) => type === "deployed");
      expect(eventOf({ ...deployed, fleet, salt: "other" }, 1, "")).toEqual(eventOf(deployed, 1, ""));
      compared++;
    });
  });
  fc.assert(property, { ...SEEDED, numRuns: 40 });
  expect(compared).toBeGreaterThan(400);
});
