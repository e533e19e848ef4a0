// The rules that came with release 0.3. Games that earlier releases stored, and replies from older servers, lack them.
import type { Rules, StoredRules } from "./rules.ts";

/** With these values, a game plays as it did before the rules existed. */
export const ADDED_RULES = {
  diagonals: false,
  touchCorners: false,
  land: [],
  salvoSize: null,
  report: "shot",
  sinkings: "named",
  lastRound: false,
} as const satisfies Partial<Rules>;

export { type StoredRules, withRuleDefaults } from "./rules.ts";

/** Leaves out each added rule that is at its default, so that rules which an earlier release knew give the same JSON. */
export function withoutNewDefaults(rules: StoredRules): StoredRules {
  const defaults: Record<string, unknown> = ADDED_RULES;
  const chosen = Object.entries(rules).filter(
    ([rule, value]) => JSON.stringify(value) !== JSON.stringify(defaults[rule]),
  );
  return Object.fromEntries(chosen) as StoredRules;
}

export function usesNewRules(rules: StoredRules): boolean {
  const hasNewShip = rules.ships.some(({ shape, shots }) => shape || shots !== undefined);
  return hasNewShip || Object.keys(withoutNewDefaults(rules)).some((rule) => rule in ADDED_RULES);
}
