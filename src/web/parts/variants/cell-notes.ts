// What the boards of some games add to their cells.
import type { HintReply, Rules, Shot } from "../../../client/index.ts";
import { type Cell, cellAt, formatCell } from "../../../domain/board/cell.ts";
import { hasHead, isPlanes } from "../../../domain/rules/traits.ts";
import type { Say } from "../../element/say.ts";
import type { CellNotes } from "../../views/grid.ts";

/** A head is known where its ship is, and wherever a shot has brought down a ship that has one. */
export function headNotes(
  ships: readonly { readonly name: string; readonly head?: Cell }[],
  say: Say,
  incoming: readonly Shot[],
  rules: Rules,
): CellNotes {
  const isHeadShot = ({ result, ship }: Shot): boolean =>
    result === "sunk" && (isPlanes(rules) || rules.ships.some((each) => each.name === ship && hasHead(each)));
  const heads = [
    ...ships.flatMap(({ head }) => (head ? formatCell(head) : [])),
    ...incoming.filter(isHeadShot).map(({ at }) => at),
  ];
  return (at) => heads.includes(at) && { classes: ["headed"], words: [say("cell.head")] };
}

export function oddsNotes({ at: best, odds }: HintReply, say: Say): CellNotes {
  const top = Math.max(...odds.flat()) || 1;
  return (at, isMarked) => {
    const { row, col } = cellAt(at);
    const count = Math.round(odds[row][col] * 100);
    return (
      !isMarked && {
        text: String(count),
        classes: ["rated", at === best && "best"],
        words: [say("cell.odds", { count }), at === best && say("cell.suggested")],
        props: { style: `--heat:${odds[row][col] / top}` },
      }
    );
  };
}
