import { columnLetter, formatCell } from "../board/cell.ts";
import { CLEARED, HIT, MISS, UNTRIED } from "../board/grid.ts";
import type { BoardView, ShipView } from "../game/view.ts";
import { matchName } from "../input/names.ts";
import { formatSvgBoard } from "./svg-board.ts";
import { quote } from "./text.ts";

export const BOARD_STYLES = ["marks", "letters", "emoji", "svg"] as const;

export type BoardStyle = (typeof BOARD_STYLES)[number];

type Drawable = Pick<BoardView, "grid" | "ships">;

/** Each is one code point that is drawn wide by default, so that columns line up in any chat. */
const EMOJI: Readonly<Record<string, string>> = {
  [UNTRIED]: "🟦",
  [HIT]: "💥",
  [MISS]: "⚪",
  [CLEARED]: "🔹",
  "#": "🚢",
};

/**
 * A board as text, with a newline after each line.
 * @example formatBoard(game.seats[1].board, "letters"); // "W W W W C C C C C W\n…"
 */
export function formatBoard(board: Drawable, style: BoardStyle = "marks"): string {
  if (!Array.isArray(board?.grid)) throw new TypeError(`${quote(board)} is not a seat's board.`);
  return linesOf(board, style)
    .map((line) => `${line}\n`)
    .join("");
}

function linesOf(board: Drawable, style: BoardStyle): string[] {
  switch (matchName(style, BOARD_STYLES)) {
    case "marks":
      return labelled(board);
    case "letters":
      return symbolsOf(board, "letters").map((row) => row.join(" "));
    case "emoji":
      return symbolsOf(board, "marks").map((row) => row.map((symbol) => EMOJI[symbol]).join(""));
    case "svg":
      return [formatSvgBoard(board)];
    default:
      throw new RangeError(`The style must be one of ${BOARD_STYLES.join(", ")}, not ${quote(style)}.`);
  }
}

/** One symbol for each cell, row by row. */
export function symbolsOf({ grid, ships }: Drawable, style: "marks" | "letters"): string[][] {
  const shipAt = new Map(ships.flatMap((ship) => (ship.cells ?? []).map((cell) => [cell, ship])));
  const symbol = style === "letters" ? letter : mark;
  return grid.map((line, row) => [...line].map((tried, col) => symbol(tried, shipAt.get(formatCell({ row, col })))));
}

function mark(tried: string, ship: ShipView | undefined): string {
  return ship && tried === UNTRIED ? "#" : tried;
}

function letter(tried: string, ship: ShipView | undefined): string {
  const [initial = "W"] = ship?.name.toUpperCase() ?? "";
  return tried === HIT ? "H" : initial;
}

function labelled(board: Drawable): string[] {
  const rows = symbolsOf(board, "marks");
  const line = (label: string, symbols: readonly string[]): string =>
    [label.padStart(String(rows.length).length), ...symbols].join(" ");
  const letters = (rows[0] ?? []).map((_, col) => columnLetter(col));
  return [line("", letters), ...rows.map((symbols, row) => line(String(row + 1), symbols))];
}
