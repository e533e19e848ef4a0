import fc from "fast-check";
import { expect, test } from "vitest";
import { untriedCells } from "../../src/domain/board/grid.ts";
import { eventOf } from "../../src/domain/game/facts.ts";
import { foldLean, isLean, nextFieldsOf } from "../../src/domain/game/lean.ts";
import { viewOf } from "../../src/domain/game/view.ts";
import { shuffled } from "../../src/domain/random.ts";
import { PRESET_NAMES } from "../../src/domain/rules/presets.ts";
import { anyGame, SEEDED } from "../support/arbitraries.ts";
import { seeded } from "../support/examples.ts";
import { table } from "../support/table.ts";

const VIEWERS = [0, 1, null];

/** Plays at random, and holds each viewer's folded game against the one that a read would give. */
function follow(input, seed, counts) {
  const random = seeded(seed);
  const match = table(input, ["random", "random"], random);
  const held = VIEWERS.map(match.view);
  while (match.game.status === "playing") {
    const { game: before } = match;
    const { rules } = before.settings;
    match.now += 1000;
    const untried = shuffled(untriedCells(before.seats[1 - before.turn].board.grid), random);
    const cells = rules.repeats === "miss" && random() < 0.2 ? ["A1"] : untried.slice(0, before.shotsDue);
    const command = rules.cheat && random() < 0.02 ? { type: "cheat" } : { type: "fire", cells };
    const events = match.run(before.turn, command).value.map((fact, n) => eventOf(fact, before.version + n + 1, ""));
    const isPlain = events.every(({ result }) => result === "miss" || result === "hit");

    for (const [index, viewer] of VIEWERS.entries()) {
      const read = viewOf(match.game, viewer, "id", match.now);
      const folded = foldLean(held[index], events, nextFieldsOf(match.game, match.now));
      const lean = isLean(before, match.game, events, viewer);
      const isNewCell = command.type === "cheat" || untried.includes(cells[0]);
      // Lean exactly when folding is right: less would be wrong, and more would show that something unseen happened.
      expect(lean).toBe(isPlain && isNewCell && JSON.stringify(folded) === JSON.stringify(read));
      held[index] = lean ? folded : read;
      counts[lean ? "lean" : isPlain && isNewCell ? "whole for this viewer" : "whole"]++;
    }
  }
}

test("under any rules, a client that folds lean messages has the game that a read would give", () => {
  const counts = { lean: 0, whole: 0, "whole for this viewer": 0 };
  fc.assert(
    fc.property(anyGame, fc.nat(), (input, seed) => follow(input, seed, counts)),
    SEEDED,
  );
  for (const preset of PRESET_NAMES) follow({ preset, rules: { turnSeconds: 60 } }, 1, counts);
  for (const rules of [{ sinkings: "silent" }, { sinkings: "silent", cheat: true }]) follow({ rules }, 2, counts);
  expect(Object.keys(counts).filter((kind) => counts[kind] === 0)).toEqual([]);
});
