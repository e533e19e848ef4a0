import type { Grid } from "../domain/board/grid.ts";
import type { Report } from "../domain/board/report.ts";
import { otherSeat, type SeatIndex } from "../domain/game/seat.ts";
import type { GameView } from "../domain/game/view.ts";
import type { Random } from "../domain/random.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { chooseShots } from "./choose.ts";
import { knowledgeOf } from "./knowledge/knowledge.ts";
import { cellOdds, inRows } from "./odds/cell-odds.ts";

export interface Hint {
  readonly at: string;
  readonly odds: number[][];
}

/** The expert's shot, and each untried cell's chance of holding a ship if every legal layout is equally likely. */
export function hintFor(rules: Rules, history: readonly Report[], random: Random, grid?: Grid): Hint {
  const [at] = chooseShots({ rules, history, level: "expert", count: 1, random, grid });
  return { at, odds: inRows(cellOdds(knowledgeOf(rules, history, grid)), rules) };
}

/** The rules with only the ships that a shooter faces. Which were deployed is public, also under `partialFleet`. */
export function rulesAgainst({ rules, seats }: Pick<GameView, "rules" | "seats">, shooter: SeatIndex): Rules {
  const deployed = seats[otherSeat(shooter)]?.board?.ships ?? rules.ships;
  return { ...rules, ships: rules.ships.filter(({ name }) => deployed.some((ship) => ship.name === name)) };
}
