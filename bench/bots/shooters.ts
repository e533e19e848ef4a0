import { oddsOf } from "../../src/bot/belief.ts";
import { chooseShots } from "../../src/bot/choose.ts";
import { densityOf } from "../../src/bot/density.ts";
import { knowledgeOf, OPEN } from "../../src/bot/knowledge.ts";
import { placeOf } from "../../src/bot/spot.ts";
import { squadronsOf } from "../../src/bot/squadron.ts";
import { afterShot, launch, type Report, reportOn } from "../../src/domain/board.ts";
import { formatCell } from "../../src/domain/cell.ts";
import type { Fleet } from "../../src/domain/fleet.ts";
import type { Random } from "../../src/domain/random.ts";
import type { Level } from "../../src/domain/rules.ts";
import { CLASSIC } from "./fleets.ts";

/** A level, or the usual yardstick: a shooter that fires where each ship, taken alone, has the most places. */
export type Shooter = Level | "density";

function densestCell(history: readonly Report[], random: Random): string {
  const chart = knowledgeOf(CLASSIC, history);
  const odds = oddsOf(densityOf(chart, squadronsOf(chart)));
  const scores = odds.map((chance, cell) => (chart.marks[cell] === OPEN ? chance + 1e-9 * random() : -1));
  const best = scores.indexOf(Math.max(...scores));
  return formatCell(placeOf(best, CLASSIC));
}

/** Every shot that it takes to sink a classic fleet. */
export function sink(shooter: Shooter, fleet: Fleet, random: Random): Report[] {
  const history: Report[] = [];
  for (let board = launch(fleet, CLASSIC); board.afloat.length > 0; ) {
    const at =
      shooter === "density"
        ? densestCell(history, random)
        : chooseShots({ rules: CLASSIC, history, level: shooter, count: 1, random })[0];
    const report = reportOn(board, at, CLASSIC);
    history.push(report);
    board = afterShot(board, report, CLASSIC);
  }
  return history;
}
