import fc from "fast-check";
import { expect, test } from "vitest";
import { verify } from "../../src/client/game/verify.ts";
import { wreckCells } from "../../src/computer/wrecks.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { blankGame, evolve } from "../../src/domain/game/evolve.ts";
import { shotsBy } from "../../src/domain/game/facts.ts";
import { pick, shuffled } from "../../src/domain/random.ts";
import { PRESET_NAMES } from "../../src/domain/rules/presets.ts";
import { anyVariant, SEEDED } from "../support/arbitraries.ts";
import { accepted, seeded } from "../support/examples.ts";
import { isLegal } from "../support/layouts.ts";
import { modelOf } from "../support/model.ts";
import { table } from "../support/table.ts";

/** Every set of rules must pass this. It gives the finished game. */
async function playAtRandom(input, seed) {
  const random = seeded(seed);
  const played = table(input, ["random", "random"], random);
  const { settings, seats } = played.game;
  const fleets = seats.map(({ board }) => board?.fleet);
  for (const fleet of fleets) if (fleet) expect(isLegal(fleet, settings.rules)).toBe(true);

  const model = modelOf(settings, fleets);
  while (!model.end) {
    const { turn, shotsDue, seats } = played.view(null);
    expect([turn, shotsDue]).toEqual([model.turn, model.shotsDue()]);
    const { grid } = seats[1 - turn].board;
    expect(grid).toEqual(model.grid(1 - turn));
    const repeats = settings.rules.repeats === "miss" && random() < 0.2;
    const cells = repeats
      ? [pick(["A1", "B2", "C3"], random)]
      : shuffled(untriedCells(grid), random).slice(0, shotsDue);
    const facts = accepted(played.run(turn, { type: "fire", cells }));
    expect(shotsBy(turn, facts)).toEqual(model.fire(cells).map((report) => ({ seat: turn, ...report })));
  }
  expect(played.view(null)).toMatchObject({ status: "finished", ...model.end });

  const stored = JSON.parse(JSON.stringify(played.log));
  const start = blankGame(stored[0].facts[0].settings);
  expect(stored.reduce((game, { facts, time }) => evolve(game, facts, time), start)).toEqual(played.game);
  expect(await verify({ game: played.view(null), events: played.events() })).toEqual({ ok: true, faults: [] });
  for (const [name, cells] of wreckCells(settings.rules, shotsBy(0, played.events())))
    expect(cells).toEqual(fleets[1].find((ship) => ship.name === name).cells);
  return played.game;
}

test("under any rules a random game ends, agrees with an independent model, replays and is verified", async () => {
  const endings = new Set();
  const property = fc.asyncProperty(anyVariant, fc.nat(), async (input, seed) => {
    const { reason, seats } = await playAtRandom(input, seed);
    endings.add(`${reason} ${seats.filter(({ board }) => board?.afloat.length === 0).length}`);
  });
  await fc.assert(property, { ...SEEDED, numRuns: 600 });
  expect([...endings].sort()).toEqual(["draw 0", "draw 2", "out_of_shots 0", "sunk 1"]);
});

test.each(PRESET_NAMES)("so does a game of %s", async (preset) => {
  expect((await playAtRandom({ preset }, 1)).status).toBe("finished");
});
