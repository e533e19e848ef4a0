// The form's field for islands. It names cells as the reader's board labels them, and takes the API's letters too.
import { formatCell, parseCell } from "../../../domain/board/cell.ts";
import { accept, type Result, refuse } from "../../../domain/result.ts";
import { MAX_SIDE } from "../../../domain/rules/rules.ts";
import { say } from "../words/say.ts";
import { wordsIn } from "./typed-text.ts";

export function landExample(): string {
  return `${say.cell("C3")} ${say.cell("D3")}`;
}

export function readLand(text: string): Result<string[]> {
  const word = wordsIn(text).find((each) => !cellNamed(each));
  if (word) return refuse("invalid_rules", say("fault.land", { cells: landExample(), word }));
  return accept(wordsIn(text).flatMap((each) => cellNamed(each) ?? []));
}

/** The field after a tap on a cell, which makes an island there or takes it away. */
export function toggleLand(text: string, cell: string): string {
  const words = wordsIn(text);
  const others = words.filter((word) => cellNamed(word) !== cell);
  return (others.length < words.length ? others : [...words, say.cell(cell)]).join(" ");
}

function cellNamed(word: string): string | undefined {
  const letters = Array.from({ length: MAX_SIDE }, (_, col) => formatCell({ row: 0, col })[0]);
  const letter = letters.find((each) => say.cell(each) === word[0].toUpperCase()) ?? word[0];
  const cell = parseCell(letter + word.slice(1), { rows: MAX_SIDE, cols: MAX_SIDE });
  return cell.ok ? formatCell(cell.value) : undefined;
}
