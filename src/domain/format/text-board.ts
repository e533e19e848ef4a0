import { columnLetter, formatCell } from "../board/cell.ts";
import { CLEARED, HIT, MISS, UNKNOWN, UNTRIED } from "../board/grid.ts";
import type { ShipView } from "../game/view.ts";
import { initialOf, matchName } from "../input/names.ts";
import type { Drawable } from "./picture.ts";
import { formatSvgBoard } from "./svg-board.ts";
import { quote } from "./text.ts";

export const BOARD_STYLES = ["marks", "letters", "emoji", "svg"] as const;

export type BoardStyle = (typeof BOARD_STYLES)[number];

/** Each is one code point that is drawn wide by default, so that columns line up in any chat. */
const EMOJI: Readonly<Record<string, string>> = {
  [UNTRIED]: "🟦",
  [HIT]: "💥",
  [MISS]: "⚪",
  [CLEARED]: "🔹",
  [UNKNOWN]: "❓",
  "#": "🚢",
};

const EMOJI_LAND = "🟩";
const EMOJI_CORNER = "⬛";
const FIRST_EMOJI_LETTER = 0x1f1e6;

export interface BoardOptions {
  /** Gives the `emoji` style column letters and row numbers. The other styles have no choice. */
  readonly labels?: boolean;
  /** The rules' `land`, which pictures and emoji then draw apart from cleared water. */
  readonly land?: readonly string[];
}

/**
 * A board as text, with a newline after each line.
 * @example formatBoard(game.seats[1].board, "letters"); // "W W W W C C C C C W\n…"
 */
export function formatBoard(board: Drawable, style: BoardStyle = "marks", options: BoardOptions = {}): string {
  if (!Array.isArray(board?.grid)) throw new TypeError(`${quote(board)} is not a seat's board.`);
  return linesOf(board, style, options)
    .map((line) => `${line}\n`)
    .join("");
}

function linesOf(board: Drawable, style: BoardStyle, options: BoardOptions): string[] {
  switch (matchName(style, BOARD_STYLES)) {
    case "marks":
      return labelled(board);
    case "letters":
      return symbolsOf(board, "letters").map((row) => row.join(" "));
    case "emoji":
      return emojiLines(board, options);
    case "svg":
      return [formatSvgBoard(board, options.land)];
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
  if (tried === HIT) return "H";
  return tried === UNKNOWN ? UNKNOWN : ship ? initialOf(ship.name) : "W";
}

function emojiLines(board: Drawable, { labels, land = [] }: BoardOptions): string[] {
  const rows = symbolsOf(board, "marks").map((symbols, row) =>
    symbols.map((symbol, col) => (land.includes(formatCell({ row, col })) ? EMOJI_LAND : (EMOJI[symbol] ?? symbol))),
  );
  if (!labels) return rows.map((row) => row.join(""));
  // Two letter emoji side by side turn into a flag, unless a space of no width parts them.
  const letters = rows[0].map((_, col) => String.fromCodePoint(FIRST_EMOJI_LETTER + col)).join("\u200b");
  // Past ten rows every number takes two emoji, so that the columns still line up.
  const isWide = rows.length > 10;
  const number = (row: number): string =>
    row === 10 && !isWide
      ? "🔟"
      : (isWide && row < 10 ? EMOJI_CORNER : "") + String(row).replace(/\d/g, "$&\ufe0f\u20e3");
  return [EMOJI_CORNER.repeat(isWide ? 2 : 1) + letters, ...rows.map((row, index) => number(index + 1) + row.join(""))];
}

function labelled(board: Drawable): string[] {
  const rows = symbolsOf(board, "marks");
  const line = (label: string, symbols: readonly string[]): string =>
    [label.padStart(String(rows.length).length), ...symbols].join(" ");
  const letters = (rows[0] ?? []).map((_, col) => columnLetter(col));
  return [line("", letters), ...rows.map((symbols, row) => line(String(row + 1), symbols))];
}
