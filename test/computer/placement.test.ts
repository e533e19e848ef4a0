import fc from "fast-check";
import { expect, test } from "vitest";
import { placeFleet } from "../../src/computer/placement.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { anyGame, SEEDED } from "../support/arbitraries.ts";
import { accepted, seeded, times } from "../support/examples.ts";
import { isLegal } from "../support/layouts.ts";

test("every level's fleet is legal under any rules", () => {
  const property = fc.property(anyGame, fc.constantFrom(...LEVELS), fc.nat(), (input, level, seed) => {
    const { rules } = accepted(resolveSettings(input));
    return isLegal(placeFleet(rules, level, seeded(seed)), rules);
  });
  fc.assert(property, SEEDED);
});

test("a strong level hides its fleet, and yet no cell or style can be counted on", () => {
  const { rules } = PRESETS.classic;
  const random = seeded(5);
  const fleets = times(2000, () => placeFleet(rules, "expert", random));
  const share = (holds) => fleets.filter(holds).length / fleets.length;
  for (const habit of [
    (fleet) => isLegal(fleet, { ...rules, touching: false }),
    (fleet) => fleet[4].cells.every((cell) => /^[AJ]|^.10?$/.test(cell)),
  ]) {
    expect(share(habit)).toBeGreaterThan(0.55);
    expect(share(habit)).toBeLessThan(0.95);
  }
  const byCell = times(100, (index) => `${"ABCDEFGHIJ"[index % 10]}${Math.floor(index / 10) + 1}`).map((cell) =>
    share((fleet) => fleet.some(({ cells }) => cells.includes(cell))),
  );
  expect(Math.min(...byCell)).toBeGreaterThan(0.07);
  expect(Math.max(...byCell)).toBeLessThan(0.27);
});

test("a rule that has nothing to do with placing does not change how the computer places", () => {
  for (const { rules } of [PRESETS["sea-battle"], PRESETS.german]) {
    const changed = {
      ...rules,
      lastRound: true,
      ships: rules.ships.map((ship) => ({ ...ship, name: `${ship.name}!` })),
    };
    const [usual, other] = [rules, changed].map((each) =>
      placeFleet(each, "expert", seeded(1)).map(({ cells }) => cells),
    );
    expect(other).toEqual(usual);
  }
});
