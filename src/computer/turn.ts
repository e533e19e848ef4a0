import type { Report } from "../domain/board/report.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import { evolve } from "../domain/game/evolve.ts";
import { type Fact, shotsBy } from "../domain/game/facts.ts";
import { boardAt, type Game } from "../domain/game/game.ts";
import { decideMove } from "../domain/game/move.ts";
import type { Random } from "../domain/random.ts";
import { chooseShots } from "./choose.ts";

const PERSON = 0;
const COMPUTER = 1;

/**
 * The computer's moves until the turn passes, which are none if it is not on turn. `fired` has its shots so far, and
 * `randomAt` is given their number. `past` has the person's fleets from earlier games, oldest first.
 */
export function playComputerTurn(
  start: Game,
  fired: readonly Report[],
  randomAt: (shots: number) => Random,
  past: readonly Fleet[] = [],
): Fact[] {
  const { rules, level } = start.settings;
  const history = [...fired];
  const facts: Fact[] = [];
  for (let game = start; level && game.turn === COMPUTER; ) {
    const { grid } = boardAt(game, PERSON);
    const random = randomAt(history.length);
    const cells = chooseShots({ rules, history, level, count: game.shotsDue, random, grid, past });
    const move = decideMove(game, COMPUTER, cells);
    if (!move.ok) throw new Error(`The computer's move was refused: ${move.code}.`);
    facts.push(...move.value);
    history.push(...shotsBy(COMPUTER, move.value));
    game = evolve(game, move.value, 0);
  }
  return facts;
}
