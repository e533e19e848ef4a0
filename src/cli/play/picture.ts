import type { BoardView } from "../../client/node.ts";
import { columnLetter } from "../../domain/board/cell.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import { symbolsOf } from "../../domain/format/text-board.ts";
import type { Notation } from "./notation.ts";

export interface Panel {
  readonly title: string;
  readonly board: Pick<BoardView, "grid" | "ships">;
}

export interface Look {
  readonly notation: Notation;
  readonly style: "marks" | "letters";
  readonly colour: boolean;
}

const GAP = "     ";
const COLOURS: Readonly<Record<string, string>> = { X: "1;31", H: "1;31", "~": "34", W: "34", ".": "2", "#": "1;32" };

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
    const body = symbolsOf(board, look.style).map((row, index) =>
      line(String(numeric ? index : index + 1), row.map(paint)),
    );
    return [heading, ...[header, ...body].map((each) => each + fill)];
  });
  const fits = blocks.map(([heading]) => heading).join(GAP).length <= (process.stdout.columns || 80);
  const lines = fits ? blocks[0].map((_, row) => blocks.map((block) => block[row]).join(GAP)) : blocks.flat();
  return ["", ...lines.map((each) => each.trimEnd()), ""];
}
