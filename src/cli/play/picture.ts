import type { BoardView } from "../../client/node.ts";
import { cellAt, columnLetter, formatCell } from "../../domain/board/cell.ts";
import { CLEARED, HIT, MISS, UNKNOWN } from "../../domain/board/grid.ts";
import { headOf, placeOf } from "../../domain/fleet/place.ts";
import { SHAPE_CELL, SHAPE_HEAD } from "../../domain/fleet/pose.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import { symbolsOf } from "../../domain/format/text-board.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { tellsTotals } from "../../domain/rules/traits.ts";
import type { Notation } from "./notation.ts";

export interface Panel {
  readonly title: string;
  readonly board: Pick<BoardView, "grid" | "ships">;
}

export interface Look {
  readonly rules: Rules;
  readonly notation: Notation;
  readonly style: "marks" | "letters";
  readonly colour: boolean;
}

const GAP = "     ";
const LAND = "^";
const COLOURS: Readonly<Record<string, string>> = {
  X: "1;31",
  H: "1;31",
  "~": "34",
  W: "34",
  [CLEARED]: "2",
  [UNKNOWN]: "1;35",
  [LAND]: "33",
  [SHAPE_CELL]: "1;32",
  [SHAPE_HEAD]: "1;32",
};

/** What the symbols on this game's boards mean. */
export function legendOf({ rules, style }: Look): string {
  const extras = [
    rules.land.length > 0 && ` ${LAND} is land.`,
    tellsTotals(rules) && ` ${UNKNOWN} is a shot that may or may not have hit.`,
  ];
  const usual =
    style === "letters"
      ? "W is water or unknown, H a hit, and any other letter a ship."
      : "~ is untried, X a hit, - a miss, . clear water and # a ship.";
  return usual + extras.filter(Boolean).join("");
}

/** Boards side by side, or one under the other where the terminal is too narrow. */
export function drawBoards(panels: readonly Panel[], look: Look): string[] {
  const { rows, cols, numeric } = look.notation;
  const cellWidth = numeric && cols > 10 ? 2 : 1;
  const margin = String(numeric ? rows - 1 : rows).length;
  const line = (label: string, cells: readonly string[]): string => [label.padStart(margin), ...cells].join(" ");
  const header = line(
    "",
    Array.from({ length: cols }, (_, col) => (numeric ? String(col) : columnLetter(col)).padStart(cellWidth)),
  );
  const paint = (symbol: string): string => {
    const cell = symbol.padStart(cellWidth);
    return look.colour && COLOURS[symbol] ? `\x1b[${COLOURS[symbol]}m${cell}\x1b[0m` : cell;
  };

  const blocks = panels.map(({ title, board }) => {
    const heading = escapeUnprintable(title).padEnd(header.length);
    const fill = " ".repeat(heading.length - header.length);
    const body = symbolsFor(board, look).map((row, index) => line(String(numeric ? index : index + 1), row.map(paint)));
    return [heading, ...[header, ...body].map((each) => each + fill)];
  });
  const fits = blocks.map(([heading]) => heading).join(GAP).length <= (process.stdout.columns || 80);
  const lines = fits ? blocks[0].map((_, row) => blocks.map((block) => block[row]).join(GAP)) : blocks.flat();
  return ["", ...lines.map((each) => each.trimEnd()), ""];
}

/**
 * The API's symbols, with land told apart from cleared water. Whoever can see the fleet is also shown its heads, and
 * which of the shots that were not told did hit it.
 */
function symbolsFor(board: Panel["board"], { rules, style }: Look): string[][] {
  const fleetCells = board.ships.every(({ cells }) => cells) && board.ships.flatMap(({ cells }) => cells ?? []);
  const settle = (line: string, row: number): string =>
    line.replaceAll(UNKNOWN, (mark, col) =>
      fleetCells ? (fleetCells.includes(formatCell({ row, col })) ? HIT : MISS) : mark,
    );
  const symbols = symbolsOf({ ...board, grid: board.grid.map(settle) }, style);
  for (const { row, col } of rules.land.map(cellAt)) symbols[row][col] = LAND;
  for (const ship of rules.ships.filter(({ shape }) => shape)) {
    const cells = board.ships.find(({ name }) => name === ship.name)?.cells;
    const place = cells && placeOf(cells, ship, rules);
    const head = place && headOf(place);
    if (head && symbols[head.row][head.col] === SHAPE_CELL) symbols[head.row][head.col] = SHAPE_HEAD;
  }
  return symbols;
}

/** Numbered drawings side by side, in as many rows as the terminal's width needs. */
export function drawNumbered(drawings: readonly (readonly string[])[]): string[] {
  const width = Math.max(...drawings.map(([top]) => top.length)) + GAP.length;
  const perRow = Math.max(1, Math.floor((process.stdout.columns || 80) / width));
  const blocks = drawings.map((drawing, index) => [`${index + 1}:`, ...drawing]);
  const lines: string[] = [];
  while (blocks.length > 0) {
    const abreast = blocks.splice(0, perRow);
    for (let line = 0; abreast.some((block) => line < block.length); line++)
      lines.push(abreast.map((block) => (block[line] ?? "").padEnd(width)).join(""));
    lines.push("");
  }
  return lines.map((line) => line.trimEnd());
}
