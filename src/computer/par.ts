import { launch, playMove } from "../domain/board/board.ts";
import type { Report } from "../domain/board/report.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import type { Random } from "../domain/random.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { chooseShots } from "./choose.ts";

const TRIES = 9;

/**
 * A puzzle's par: the median of the shots that the expert takes to sink this fleet in nine tries. It is never more than
 * the shot limit, so that it can be made. It yields after each shot, so that the caller can let other work go on.
 */
export function* parSteps(rules: Rules, fleet: Fleet, random: Random): Generator<void, number> {
  const scores: number[] = [];
  while (scores.length < TRIES) {
    const history: Report[] = [];
    for (let board = launch(fleet, rules); board.afloat.length > 0; yield) {
      const cells = chooseShots({ rules, history, level: "expert", count: 1, random, grid: board.grid });
      const move = playMove(board, cells, rules);
      history.push(...move.reports);
      board = move.board;
    }
    scores.push(history.length);
  }
  return Math.min(scores.sort((a, b) => a - b)[(TRIES - 1) / 2], rules.shotLimit ?? Infinity);
}
