// What follows from a game's rules. Rooms, views and pages ask these questions and never test for a rule themselves, so
// a new rule changes the answers here and nothing there.
import type { Rules, ShipClass } from "./rules.ts";

export function hasHead({ shape }: ShipClass): boolean {
  return `${shape}`.includes("@");
}

/** What a ship adds to a salvo while it is afloat. */
export function shotsOf({ shots = 1 }: ShipClass): number {
  return shots;
}

export function hasShapes({ ships }: Rules): boolean {
  return ships.some(({ shape }) => shape);
}

/** A fleet in which every piece has a head is spoken of as planes, which are shot down and not sunk. */
export function isPlanes({ ships }: Pick<Rules, "ships">): boolean {
  return ships.every(hasHead);
}

/** Whether a move is several cells, which are picked first and then fired together. */
export function firesSalvos({ turn }: Rules): boolean {
  return turn === "salvo";
}

/** Whether a salvo is told as its totals, so that a player needs notes of which cells went together. */
export function tellsTotals({ report }: Rules): boolean {
  return report === "salvo";
}

/** Whether the enemy can count the ships that are still afloat. */
export function tellsSinkings({ sinkings }: Rules): boolean {
  return sinkings !== "silent";
}

/** Whether a shot at a cell that is known already is taken, as a miss, and not refused. */
export function allowsRepeats({ repeats }: Rules): boolean {
  return repeats === "miss";
}

/** Whether the game has only straight ships on open water, told shot by shot, with no more to say of it or to draw. */
export function isPlain(rules: Rules): boolean {
  const hasPlainShips = rules.ships.every(({ shape, shots }) => !shape && shots === undefined);
  const isPlainlyLaid = !rules.land.length && !rules.diagonals && !rules.touchCorners;
  const isPlainlyTold = rules.report === "shot" && rules.sinkings === "named" && !rules.nameOnHit;
  return hasPlainShips && isPlainlyLaid && isPlainlyTold && !rules.salvoSize && !rules.lastRound;
}

/** The fewest hits that sink the whole fleet. */
export function hitsToWin({ ships }: Rules): number {
  return ships.reduce((sum, ship) => sum + (hasHead(ship) ? 1 : ship.size), 0);
}

/** Whether a solo game has shots enough for whoever never misses. A partial fleet may have few ships, so it always has. */
export function canBeWon(rules: Rules): boolean {
  return rules.partialFleet || rules.shotLimit === null || hitsToWin(rules) <= rules.shotLimit;
}
