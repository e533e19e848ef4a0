import { hintFor } from "../../src/computer/hint.ts";
import { knowledgeOf } from "../../src/computer/knowledge/knowledge.ts";
import { exactOdds } from "../../src/computer/straight/exact-odds.ts";
import { shipGroupsOf } from "../../src/computer/straight/ship-groups.ts";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { cellAt } from "../../src/domain/board/cell.ts";
import type { Grid } from "../../src/domain/board/grid.ts";
import { untriedCells } from "../../src/domain/board/grid.ts";
import type { Report } from "../../src/domain/board/report.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import type { Random } from "../../src/domain/random.ts";
import { type Rules, spellOutShips } from "../../src/domain/rules/rules.ts";
import { mean, printTable, quantile, times } from "../figures.ts";
import { streamFor } from "./chance.ts";
import { CLASSIC } from "./fleets.ts";

interface Position {
  readonly history: readonly Report[];
  readonly grid: Grid;
  readonly odds: readonly (readonly number[])[];
  readonly shipCells: ReadonlySet<string>;
}

/** Each position of a game that follows its hints. */
function* hintedGame(rules: Rules, random: Random): Generator<Position> {
  const fleet = randomFleet(rules, random);
  const shipCells = new Set(fleet.flatMap(({ cells }) => cells));
  const history: Report[] = [];
  for (let board = launch(fleet, rules); board.afloat.length > 0; ) {
    const { at, odds } = hintFor(rules, history, random);
    yield { history, grid: board.grid, odds, shipCells };
    const move = playMove(board, [at], rules);
    history.push(...move.reports);
    board = move.board;
  }
}

export function calibration(): void {
  const edges = [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9];
  const bands = edges.map(() => ({ cells: 0, said: 0, ships: 0 }));
  const random = streamFor("calibration");
  for (let game = 0; game < 2000; game++) {
    for (const { grid, odds, shipCells } of hintedGame(CLASSIC, random)) {
      for (const name of untriedCells(grid)) {
        const { row, col } = cellAt(name);
        const band = bands[edges.findLastIndex((edge) => odds[row][col] >= edge)];
        band.cells++;
        band.said += odds[row][col];
        if (shipCells.has(name)) band.ships++;
      }
    }
  }
  const percents = (field: "said" | "ships"): string[] =>
    bands.map((band) => ((100 * band[field]) / band.cells).toFixed(1));
  const header = ["Odds from, %", ...edges.map((edge) => String(Math.round(edge * 100)))];
  printTable("Hints in 2,000 classic games", header, [
    ["Mean odds given", ...percents("said")],
    ["Cells that held a ship", ...percents("ships")],
  ]);
}

export function accuracy(): void {
  const boards: readonly (readonly [side: number, sizes: number[], touching: boolean])[] = [
    [5, [3, 2, 2], true],
    [6, [4, 3, 2], true],
    [6, [4, 3, 2, 2], true],
    [6, [3, 2, 2, 1], false],
  ];
  const rows = boards.map(([side, sizes, touching]) => {
    const rules = { ...CLASSIC, rows: side, cols: side, ships: spellOutShips(sizes), touching };
    const random = streamFor("accuracy");
    const errors = times(20, () =>
      Array.from(hintedGame(rules, random), ({ history, grid, odds }) => {
        const known = knowledgeOf(rules, history);
        const exact = exactOdds(known, shipGroupsOf(known), Number.POSITIVE_INFINITY) ?? [];
        return untriedCells(grid)
          .map(cellAt)
          .map(({ row, col }) => Math.abs(odds[row][col] - exact[row * side + col]));
      }),
    ).flat(2);
    return [
      `${side}×${side}, ships ${sizes.join(" ")}${touching ? "" : ", not touching"}`,
      mean(errors).toFixed(4),
      quantile(errors, 1).toFixed(4),
    ];
  });
  printTable("Hints against exact enumeration, 20 games each", ["Board", "Mean error", "Largest error"], rows);
}
