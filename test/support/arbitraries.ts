import fc from "fast-check";
import { resolveSettings } from "../../src/domain/rules/settings.ts";

export const SEEDED = { seed: 20_260_420, numRuns: 150 };

const shared = {
  rows: fc.integer({ min: 2, max: 9 }),
  cols: fc.integer({ min: 2, max: 9 }),
  ships: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 6 }),
  orientation: fc.constantFrom("any", "horizontal"),
  touching: fc.boolean(),
  nameOnHit: fc.boolean(),
};
const versus = fc.record({
  opponent: fc.constant("human"),
  first: fc.constantFrom(0, 1),
  rules: fc.record({ ...shared, turn: fc.constantFrom("alternate", "streak", "salvo") }),
});
const solo = fc.record({
  opponent: fc.constant("none"),
  rules: fc.record({
    ...shared,
    repeats: fc.constantFrom("refuse", "miss"),
    shotLimit: fc.option(fc.integer({ min: 1, max: 60 })),
    partialFleet: fc.boolean(),
  }),
});

/** The input for any small game that the rules accept. */
export const anyGame = fc.oneof(versus, versus, solo).filter((input) => resolveSettings(input).ok);
