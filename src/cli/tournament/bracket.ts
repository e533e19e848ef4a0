import stringWidth from "string-width";
import type { PairingView } from "../../competition/tournament.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";

/**
 * A knockout as a tree that grows to the right, with each name's wins beside it. Every name has a line of its own.
 * ```text
 * ada 1 ─┐
 *        ├─ ada
 * bob 0 ─┘
 * ```
 */
export function formatBracket(bracket: readonly (readonly PairingView[])[]): string {
  const lines = Array<string>(4 * bracket[0].length - 1).fill("");
  for (const [round, pairings] of bracket.entries()) {
    const names = pairings.flatMap(({ names }) => names.map((name) => shown(name, round)));
    const width = Math.max(...names.map((name) => stringWidth(name)));
    const digits = Math.max(...pairings.flatMap(({ wins }) => wins.map((count) => `${count}`.length)));
    const column = lines.map(() => " ".repeat(width + digits + 6));
    const reach = 2 ** round;
    for (const [index, { names: pair, wins }] of pairings.entries()) {
      const middle = 2 * reach - 1 + 4 * reach * index;
      const gap = " ".repeat(width + digits + 3);
      column.fill(`${gap}│  `, middle - reach, middle + reach);
      column[middle] = `${gap}├─ `;
      for (const side of [0, 1]) {
        const name = names[2 * index + side];
        const score = pair.includes(null) ? "" : `${wins[side]}`;
        const label = `${name}${" ".repeat(width - stringWidth(name))} ${score.padStart(digits)}`;
        column[middle + (2 * side - 1) * reach] = `${label} ─${side === 0 ? "┐" : "┘"}  `;
      }
    }
    for (const [line, text] of column.entries()) lines[line] += text;
  }
  const [{ names, winner }] = bracket[bracket.length - 1];
  lines[(lines.length - 1) / 2] += shown(winner === null ? null : names[winner], bracket.length);
  return lines.map((line) => line.trimEnd()).join("\n");
}

function shown(name: string | null, round: number): string {
  return name === null ? (round === 0 ? "(bye)" : "?") : escapeUnprintable(name);
}
