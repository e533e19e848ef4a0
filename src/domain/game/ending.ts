// When a game ends, and with what outcome.
import { boardAt, type Game, isSolo } from "./game.ts";
import { DRAW, noGame, type Outcome, win } from "./outcome.ts";
import { otherSeat, type SeatIndex } from "./seat.ts";
import { canFire, keepsTurn } from "./turns.ts";

/** The outcome of a game in which `seat` has just moved, or `null` if it goes on. `hit` is of the move's last shot. */
export function outcomeAfterMove(game: Game, seat: SeatIndex, hit: boolean): Outcome | null {
  const enemy = otherSeat(seat);
  // Only in a last round does a seat move after its own fleet has sunk.
  if (isSunk(game, seat)) return isSunk(game, enemy) ? DRAW : keepsTurn(game, seat, hit) ? null : win(enemy, "sunk");
  if (isSunk(game, enemy)) {
    const { rules, first } = game.settings;
    return rules.lastRound && seat === first && canFire(game, enemy) ? null : win(seat, "sunk");
  }
  if (canFire(game, seat) || canFire(game, enemy)) return null;
  if (isSolo(game)) return win(enemy, "out_of_shots");
  const lead = boardAt(game, seat).afloat.length - boardAt(game, enemy).afloat.length;
  return lead === 0 ? DRAW : win(lead > 0 ? seat : enemy, "out_of_shots");
}

/** The outcome when a seat concedes or runs out of time. If that ends its last round, it had lost its fleet already. */
export function outcomeOfGivingUp(game: Game, seat: SeatIndex, reason: "conceded" | "timeout"): Outcome {
  if (game.status === "waiting") return noGame(reason);
  return win(otherSeat(seat), isSunk(game, seat) ? "sunk" : reason);
}

function isSunk(game: Game, seat: SeatIndex): boolean {
  return game.seats[seat]?.board?.afloat.length === 0;
}
