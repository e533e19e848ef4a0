import { columnLetter, formatCell } from "./cell.ts";
import { HIT, UNTRIED } from "./grid.ts";
import type { BoardView, ShipView } from "./view.ts";

export const BOARD_STYLES = ["marks", "letters"] as const;

export type BoardStyle = (typeof BOARD_STYLES)[number];

type Drawable = Pick<BoardView, "grid" | "ships">;

/**
 * A board as text, with a newline after each line.
 * @example formatBoard(game.seats[1].board, "letters"); // "W W W W C C C C C W\n…"
 */
export function formatBoard(board: Drawable, style: BoardStyle = "marks"): string {
  const lines = style === "letters" ? symbolsOf(board, "letters").map((row) => row.join(" ")) : labelled(board);
  return lines.map((line) => `${line}\n`).join("");
}

/** One symbol for each cell, row by row. */
export function symbolsOf({ grid, ships }: Drawable, style: BoardStyle): string[][] {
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
