import { formatCell } from "../domain/board/cell.ts";
import type { Grid } from "../domain/board/grid.ts";
import type { Report } from "../domain/board/report.ts";
import { otherSeat, type SeatIndex } from "../domain/game/seat.ts";
import type { GameView } from "../domain/game/view.ts";
import { pick, type Random } from "../domain/random.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { knowledgeOf } from "./knowledge/knowledge.ts";
import { numberedCell } from "./knowledge/places.ts";
import { adviceFor, inRows } from "./odds/advice.ts";

export interface Hint {
  readonly at: string;
  readonly odds: number[][];
}

/** The best shot, and each untried cell's chance of holding a ship if every legal layout is equally likely. */
export function hintFor(rules: Rules, history: readonly Report[], random: Random, grid?: Grid): Hint {
  const { odds, worth, untried } = adviceFor(knowledgeOf(rules, history, grid));
  const top = Math.max(...worth);
  const best = untried.filter((cell) => worth[cell] === top);
  return { at: formatCell(numberedCell(pick(best, random), rules)), odds: inRows(odds, rules) };
}

/** The rules with only the ships that a shooter faces. Which were deployed is public, also under `partialFleet`. */
export function rulesAgainst({ rules, seats }: Pick<GameView, "rules" | "seats">, shooter: SeatIndex): Rules {
  const deployed = seats[otherSeat(shooter)]?.board?.ships ?? rules.ships;
  return { ...rules, ships: rules.ships.filter(({ name }) => deployed.some((ship) => ship.name === name)) };
}
