import type { Report } from "../domain/board/board.ts";
import { evolve } from "../domain/game/evolve.ts";
import { type Fact, shotsBy } from "../domain/game/facts.ts";
import type { Game } from "../domain/game/game.ts";
import { decideMove } from "../domain/game/move.ts";
import type { Random } from "../domain/random.ts";
import { chooseShots } from "./choose.ts";

const COMPUTER = 1;

/** The computer's moves until the turn passes: none if it is not on turn. `randomAt` gets the number of shots so far. */
export function playComputerTurn(start: Game, past: readonly Report[], randomAt: (fired: number) => Random): Fact[] {
  const { rules, level } = start.settings;
  const history = [...past];
  const facts: Fact[] = [];
  for (let game = start; level && game.turn === COMPUTER; ) {
    const cells = chooseShots({ rules, history, level, count: game.shotsDue, random: randomAt(history.length) });
    const move = decideMove(game, COMPUTER, cells);
    if (!move.ok) throw new Error(`The computer's move was refused: ${move.code}.`);
    facts.push(...move.value);
    history.push(...shotsBy(COMPUTER, move.value));
    game = evolve(game, move.value, 0);
  }
  return facts;
}
