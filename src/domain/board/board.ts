import type { Fleet, Ship } from "../fleet/fleet.ts";
import { headOf, placeOf } from "../fleet/place.ts";
import type { Rules } from "../rules/rules.ts";
import { cellAt, formatCell } from "./cell.ts";
import { clearedAround, emptyGrid, type Grid, HIT, MISS, markAt, UNKNOWN, UNTRIED, withMark } from "./grid.ts";
import { type Report, reportOf, type TrueShot, tell } from "./report.ts";

/** One seat's own waters. */
export interface Board {
  /** These three are the truth, and are secret. */
  readonly fleet: Fleet;
  readonly afloat: readonly Ship[];
  /** The cells at which one hit sinks a ship. */
  readonly heads: readonly string[];
  /** These two are what has been told, and are the same for everyone. */
  readonly grid: Grid;
  /** An entry for each sinking that was told: the ship's name, or `null` if it was not named. */
  readonly announced: readonly (string | null)[];
}

export interface ShipView {
  readonly name: string;
  readonly size: number;
  readonly sunk: boolean;
  /** `null` while the viewer may not see where the ship lies. */
  readonly cells: readonly string[] | null;
}

interface ShipsView {
  readonly ships: readonly ShipView[];
  readonly shipsLeft: number;
}

const MARKS = { miss: MISS, hit: HIT, sunk: HIT, unknown: UNKNOWN };

/** A board before any shot. */
export function launch(fleet: Fleet, rules: Rules): Board {
  const heads = fleet.flatMap(({ name, cells }) => {
    const ship = rules.ships.find((each) => each.name === name);
    const place = ship?.shape && placeOf(cells, ship, rules);
    const head = place && headOf(place);
    return head ? [formatCell(head)] : [];
  });
  return { fleet, afloat: fleet, heads, grid: emptyGrid(rules), announced: [] };
}

/** What one move at these canonical cells does, and what is told of it. A cell that is not untried is a miss. */
export function fireAt(start: Board, cells: readonly string[], rules: Rules): readonly TrueShot[] {
  const shots: TrueShot[] = [];
  let board = start;
  for (const at of cells) {
    if (shots.length > 0) board = afterShot(board, shots[shots.length - 1], rules);
    if (shots.length > 0 && stopsSalvo(board, rules)) break;
    shots.push(trueShotAt(board, at, rules));
  }
  return tell(shots, rules);
}

/** A salvo stops when the last ship sinks, unless it is told as totals, where stopping would show which shot that was. */
export function stopsSalvo({ afloat }: Board, { report }: Rules): boolean {
  return afloat.length === 0 && report === "shot";
}

function trueShotAt({ fleet, afloat, heads, grid }: Board, at: string, rules: Rules): TrueShot {
  const isUntried = (cell: string): boolean => markAt(grid, cellAt(cell)) === UNTRIED;
  const ship = isUntried(at) && fleet.find(({ cells }) => cells.includes(at));
  if (!ship) return { at, result: "miss", ship: null };
  const sinks =
    afloat.includes(ship) && (heads.includes(at) || !ship.cells.some((cell) => cell !== at && isUntried(cell)));
  return { at, result: sinks ? "sunk" : "hit", ship: sinks || rules.nameOnHit ? ship.name : null };
}

export function afterShot(board: Board, shot: TrueShot, rules: Rules): Board {
  const { fleet, afloat, heads } = board;
  const { at, result, ship, salvo } = reportOf(shot);
  const wreck = shot.result === "sunk" && afloat.find(({ name }) => name === shot.ship);
  const grid = withMark(board.grid, cellAt(at), MARKS[result]);
  const sinkings = result === "sunk" ? [ship] : salvo?.sunk;
  return {
    fleet,
    afloat: wreck ? afloat.filter((other) => other !== wreck) : afloat,
    heads,
    grid: wreck && result === "sunk" && !rules.touching ? clearedAround(grid, wreck.cells, rules) : grid,
    announced: sinkings ? [...board.announced, ...sinkings] : board.announced,
  };
}

/** Plays one move, and gives what is told of it with the board that it leaves. */
export function playMove(start: Board, cells: readonly string[], rules: Rules): { reports: Report[]; board: Board } {
  const shots = fireAt(start, cells, rules);
  return { reports: shots.map(reportOf), board: shots.reduce((board, shot) => afterShot(board, shot, rules), start) };
}

/** The ships for a viewer who cannot see the fleet. */
export function toldShips({ fleet, announced }: Board, { touching, report }: Rules): ShipsView {
  // Where ships may not touch, the water that a named sinking clears shows where the ship lay.
  const showsWrecks = !touching && report === "shot";
  const ships = fleet.map(({ name, cells }) => {
    const sunk = announced.includes(name);
    return { name, size: cells.length, sunk, cells: sunk && showsWrecks ? cells : null };
  });
  return { ships, shipsLeft: fleet.length - announced.length };
}

/** The ships for a viewer who can see the fleet. */
export function trueShips({ fleet, afloat }: Board): ShipsView {
  const ships = fleet.map((ship) => ({
    name: ship.name,
    size: ship.cells.length,
    sunk: !afloat.includes(ship),
    cells: ship.cells,
  }));
  return { ships, shipsLeft: afloat.length };
}

/** The grid with each unknown result settled. */
export function trueGrid({ fleet, grid }: Board): Grid {
  const markOf = (name: string): string => (fleet.some(({ cells }) => cells.includes(name)) ? HIT : MISS);
  return grid.map((line, row) => line.replaceAll(UNKNOWN, (_, col: number) => markOf(formatCell({ row, col }))));
}
