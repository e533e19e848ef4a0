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

const SHAPES = [["##", "#."], ["#.#", ".#."], ["#@#", ".#."], ["@#", "#."], ["#.", ".#"], ["@.", "#.", "##"], ["###"]];

const choices = fc.record({
  opponent: fc.constantFrom("human", "human", "human", "none"),
  first: fc.constantFrom(0, 1),
  rows: fc.integer({ min: 3, max: 7 }),
  cols: fc.integer({ min: 3, max: 7 }),
  ships: fc.array(
    fc.tuple(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.constantFrom(...SHAPES)), fc.integer({ min: 0, max: 3 })),
    { minLength: 1, maxLength: 4 },
  ),
  lie: fc.constantFrom(
    {},
    { orientation: "horizontal" },
    { diagonals: true },
    { touching: false },
    { touching: false, orientation: "horizontal" },
    { touching: false, touchCorners: true },
  ),
  land: fc.oneof(fc.constant([]), fc.array(fc.tuple(fc.nat(2), fc.nat(2)), { maxLength: 3 })),
  turn: fc.constantFrom("alternate", "streak", "salvo", "fixed salvo", "armed salvo", "fixed salvo"),
  salvoSize: fc.integer({ min: 1, max: 5 }),
  report: fc.constantFrom("shot", "salvo"),
  told: fc.constantFrom({}, { nameOnHit: true }, { sinkings: "unnamed" }, { sinkings: "silent" }),
  lastRound: fc.boolean(),
  shotLimit: fc.oneof(fc.constant(null), fc.integer({ min: 1, max: 30 })),
  repeats: fc.constantFrom("refuse", "miss"),
  partialFleet: fc.boolean(),
});

function variantOf({
  opponent,
  first,
  ships,
  lie,
  turn,
  salvoSize,
  report,
  told,
  lastRound,
  repeats,
  partialFleet,
  ...rest
}) {
  const isSolo = opponent === "none";
  const rules = {
    ...rest,
    ...lie,
    ...told,
    ships: ships.map(([form, shots], index) => ({
      name: `Ship ${index + 1}`,
      ...(typeof form === "number" ? { size: form } : { shape: form }),
      ...(!isSolo && turn === "armed salvo" && { shots }),
    })),
  };
  if (isSolo) return { opponent, rules: { ...rules, repeats, partialFleet } };
  const salvo = turn.endsWith("salvo") && {
    turn: "salvo",
    report,
    salvoSize: turn === "fixed salvo" ? salvoSize : null,
  };
  return { opponent, first, rules: { ...rules, turn, ...salvo, lastRound: lastRound && salvo?.salvoSize !== null } };
}

/** Like `anyGame`, over every rule that changes how a game is played. */
export const anyVariant = choices.map(variantOf).filter((input) => resolveSettings(input).ok);
