// Whose turn it is, and how many shots it has.
import { countUntried } from "../board/grid.ts";
import { MAX_SALVO, MAX_SOLO_SHOTS, type Rules, type ShipClass } from "../rules/rules.ts";
import { boardAt, type Game, isSolo, kindOf, shotsFired } from "./game.ts";
import { otherSeat, type SeatIndex } from "./seat.ts";

/** What is left of the `shotLimit`. It is `null` without one, and for a solo game's target, which never fires. */
export function shotsLeft(game: Game, seat: SeatIndex): number | null {
  const { shotLimit } = game.settings.rules;
  return shotLimit === null || kindOf(game, seat) === "target" ? null : shotLimit - shotsFired(game, seat);
}

export function canFire(game: Game, seat: SeatIndex): boolean {
  return kindOf(game, seat) !== "target" && (shotsLeft(game, seat) ?? MAX_SOLO_SHOTS - shotsFired(game, seat)) > 0;
}

/** Whether the seat that has just moved has earned another move within the same turn. */
export function keepsTurn(game: Game, seat: SeatIndex, hit: boolean): boolean {
  const isStreak = game.settings.rules.turn === "streak" && hit;
  return isStreak && canFire(game, seat) && boardAt(game, otherSeat(seat)).afloat.length > 0;
}

/** Who moves after this seat's move. A seat that cannot fire is passed over. */
export function nextTurn(game: Game, seat: SeatIndex, hit: boolean): SeatIndex {
  return isSolo(game) || keepsTurn(game, seat, hit) || !canFire(game, otherSeat(seat)) ? seat : otherSeat(seat);
}

/** How many shots a move by this seat has now. */
export function shotsInMove(game: Game, seat: SeatIndex): number {
  const { rules } = game.settings;
  if (rules.turn !== "salvo") return 1;
  const { fleet, afloat } = boardAt(game, seat);
  const size = salvoSizeOf(
    afloat.map((ship) => rules.ships[fleet.indexOf(ship)]),
    rules,
  );
  return Math.min(size, countUntried(boardAt(game, otherSeat(seat)).grid), shotsLeft(game, seat) ?? size);
}

/** The shots in a salvo from these ships, before the untried cells or a shot limit cut it short. */
export function salvoSizeOf(afloat: readonly ShipClass[], { salvoSize }: Rules): number {
  const fromShips = afloat.reduce((sum, { shots = 1 }) => sum + shots, 0);
  return salvoSize ?? Math.min(MAX_SALVO, Math.max(1, fromShips));
}
