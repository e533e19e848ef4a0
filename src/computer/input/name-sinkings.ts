// The fast method needs the name of each sunken ship, which another program's history may leave out.
import type { Report } from "../../domain/board/report.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { type Knowledge, knowledgeOf } from "../knowledge/knowledge.ts";
import { Budget } from "../odds/budget.ts";
import { explain } from "../straight/explanations.ts";
import { shipGroupsOf } from "../straight/ship-groups.ts";

const MAX_NAMINGS_TRIED = 3000;
const STEPS_TO_EXPLAIN = 100_000;

/**
 * Gives each nameless sinking the longest ship that all the shots allow, since hits in a line are seldom two ships'.
 * Where later shots prove that wrong, the next call finds the other reading.
 */
export function nameSinkings(history: Report[], rules: Rules): Report[] {
  const nameless = [...history.keys()].filter((index) => history[index].result === "sunk" && !history[index].ship);
  let tries = MAX_NAMINGS_TRIED;
  /** A reading that fits the sinkings, in case none is seen to fit the other hits too. */
  let fallback: Report[] | undefined;

  const search = (named: Report[], [index, ...later]: readonly number[]): Report[] | undefined => {
    const known = knowledgeOf(rules, named.slice(0, index));
    if (tries-- <= 0 || known.unlocated.some(({ places }) => places.length === 0)) return undefined;
    if (index === undefined) {
      fallback ??= named;
      return nameless.length === 0 || isPossible(known) ? named : undefined;
    }
    for (const ship of candidatesFor(named, rules)) {
      const found = search(named.with(index, { ...named[index], ship }), later);
      if (found) return found;
    }
    return undefined;
  };

  const named = search(history, nameless) ?? fallback;
  if (named) return named;
  const sinkings = history.flatMap(({ at, result, ship }) =>
    result === "sunk" ? [`${ship ?? "a ship"} at ${at}`] : [],
  );
  throw new RangeError(`The history sinks ${sinkings.join(", ")}, and its hits do not allow that under these rules.`);
}

/** Ships not yet said to be sunk, longest first. Of those that no hit has named, one stands for all of its size. */
function candidatesFor(history: readonly Report[], { ships }: Rules): string[] {
  const isNamed = (name: string): boolean => history.some(({ ship }) => ship === name);
  const afloat = ships.filter(({ name }) => !history.some(({ ship, result }) => ship === name && result === "sunk"));
  const unnamed = new Map(afloat.filter(({ name }) => !isNamed(name)).map((ship) => [ship.size, ship]));
  return [...afloat.filter(({ name }) => isNamed(name)), ...unnamed.values()]
    .sort((a, b) => b.size - a.size)
    .map(({ name }) => name);
}

/** Whether every ship afloat has somewhere to be, and every hit a ship. */
function isPossible(known: Knowledge): boolean {
  const groups = shipGroupsOf(known);
  const explanations = explain(known, groups, new Budget(STEPS_TO_EXPLAIN))?.all ?? [];
  return explanations.some(({ unhit }) => unhit.every((count, at) => count === 0 || groups[at].unhitPlaces.length > 0));
}
