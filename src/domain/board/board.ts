import type { Fleet, Ship } from "../fleet/fleet.ts";
import type { Rules } from "../rules/rules.ts";
import { cellAt } from "./cell.ts";
import { clearedAround, emptyGrid, type Grid, HIT, MISS, markAt, UNTRIED, withMark } from "./grid.ts";

export const SHOT_RESULTS = ["miss", "hit", "sunk"] as const;

/** What a shooter learns from one shot. */
export interface Report {
  readonly at: string;
  readonly result: (typeof SHOT_RESULTS)[number];
  readonly ship: string | null;
}

/** One seat's own waters. */
export interface Board {
  readonly fleet: Fleet;
  readonly afloat: readonly Ship[];
  readonly grid: Grid;
}

export function launch(fleet: Fleet, rules: Rules): Board {
  return { fleet, afloat: fleet, grid: emptyGrid(rules) };
}

/** The result of a shot at a canonical cell. One that is not untried is a miss. */
export function reportOn({ afloat, grid }: Board, at: string, rules: Rules): Report {
  const ship = markAt(grid, cellAt(at)) === UNTRIED && afloat.find(({ cells }) => cells.includes(at));
  if (!ship) return { at, result: "miss", ship: null };
  const sunk = ship.cells.every((cell) => cell === at || markAt(grid, cellAt(cell)) === HIT);
  return { at, result: sunk ? "sunk" : "hit", ship: sunk || rules.nameOnHit ? ship.name : null };
}

export function afterShot(board: Board, { at, result, ship }: Report, rules: Rules): Board {
  const { fleet, afloat } = board;
  const grid = withMark(board.grid, cellAt(at), result === "miss" ? MISS : HIT);
  const wreck = result === "sunk" && afloat.find(({ name }) => name === ship);
  if (!wreck) return { fleet, afloat, grid };
  return {
    fleet,
    afloat: afloat.filter((other) => other !== wreck),
    grid: rules.touching ? grid : clearedAround(grid, wreck.cells, rules),
  };
}
