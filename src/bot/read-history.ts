// Shots as other programs report them: in any spelling, and perhaps without the names of sunken ships.
import { type Report, SHOT_RESULTS } from "../domain/board/board.ts";
import { type CellInput, formatCell, parseCell } from "../domain/board/cell.ts";
import { quote } from "../domain/format/text.ts";
import { isRecord } from "../domain/input/guards.ts";
import { matchName } from "../domain/input/names.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { Budget } from "./budget.ts";
import { explain } from "./explanations.ts";
import { type Knowledge, knowledgeOf } from "./knowledge.ts";
import { squadronsOf } from "./squadron.ts";

export interface ReportInput {
  readonly at: CellInput;
  readonly result: Report["result"];
  readonly ship?: string | null;
}

const MAX_NAMINGS_TRIED = 3000;
const STEPS_TO_EXPLAIN = 100_000;

export function readHistory(input: readonly ReportInput[], rules: Rules): Report[] {
  if (!Array.isArray(input)) throw new TypeError(`The history must be a list of shots, not ${quote(input)}.`);
  const names = rules.ships.map(({ name }) => name);
  const tried = new Set<string>();
  const sunk = new Set<string>();

  const history = input.map((shot: unknown, index): Report => {
    const fault = (detail: string): RangeError => new RangeError(`Shot ${index + 1} of the history: ${detail}`);
    if (!isRecord(shot)) throw fault(`${quote(shot)} is not {at, result, ship}.`);
    if (shot.seat !== undefined && shot.seat !== (input[0].seat ?? shot.seat))
      throw fault(`seat ${quote(shot.seat)} fired it, but the history must hold one seat's shots.`);
    const cell = parseCell(shot.at, rules);
    if (!cell.ok) throw fault(cell.detail);
    const result = matchName(shot.result, SHOT_RESULTS);
    if (!result) throw fault(`${quote(shot.result)} is not a result. Use ${SHOT_RESULTS.join(", ")}.`);
    const ship = shot.ship === undefined || shot.ship === null ? null : matchName(shot.ship, names);
    if (ship === undefined) throw fault(`there is no ship called ${quote(shot.ship)}. Use ${names.join(", ")}.`);

    const at = formatCell(cell.value);
    // A repeat tells nothing new, whatever is said of it.
    if (tried.has(at)) return { at, result: "miss", ship: null };
    tried.add(at);
    if (ship && result === "miss") throw fault(`a miss cannot be on ${quote(ship)}.`);
    if (ship && sunk.has(ship)) throw fault(`${quote(ship)} is sunk already.`);
    if (ship && result === "sunk") sunk.add(ship);
    return { at, result, ship };
  });
  return nameSinkings(history, rules);
}

/**
 * Gives each nameless sinking the longest ship that all the shots allow, since hits in a line are seldom two ships'.
 * Where later shots prove that wrong, the next call finds the other reading.
 */
function nameSinkings(history: Report[], rules: Rules): Report[] {
  const nameless = [...history.keys()].filter((index) => history[index].result === "sunk" && !history[index].ship);
  let tries = MAX_NAMINGS_TRIED;
  /** One that fits the sinkings, in case no reading is seen to fit the other hits too. */
  let fallback: Report[] | undefined;

  const search = (named: Report[], [index, ...later]: readonly number[]): Report[] | undefined => {
    const known = knowledgeOf(rules, named.slice(0, index));
    if (tries-- <= 0 || known.unlocated.some(({ spots }) => spots.length === 0)) return undefined;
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
  const squadrons = squadronsOf(known);
  const explanations = explain(known, squadrons, new Budget(STEPS_TO_EXPLAIN))?.all ?? [];
  return explanations.some(({ unhit }) => unhit.every((count, at) => count === 0 || squadrons[at].hideouts.length > 0));
}
