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

/** Whether a fleet may be deployed with some of its ships left out. */
export function allowsPartFleet({ partialFleet }: Rules): boolean {
  return partialFleet;
}

/** Whether a straight ship may lie on a diagonal, which one cell and a direction cannot describe. */
export function allowsDiagonals({ diagonals }: Rules): boolean {
  return diagonals;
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

/** Whether the game is single shots at straight ships on open water, with no limit, no help and nothing untold. */
export function isPlain(rules: Rules): boolean {
  const isPlainlyLaid = !hasShapes(rules) && !rules.land.length && !rules.diagonals && !rules.touchCorners;
  const isPlainlyTold = rules.sinkings === "named" && !rules.nameOnHit && !rules.hints && !rules.cheat;
  return (
    isPlainlyLaid && isPlainlyTold && !firesSalvos(rules) && !rules.lastRound && !rules.shotLimit && !rules.turnSeconds
  );
}

/** The fewest hits that sink the whole fleet. */
export function hitsToWin({ ships }: Rules): number {
  return ships.reduce((sum, ship) => sum + (hasHead(ship) ? 1 : ship.size), 0);
}

/** Whether a solo game has shots enough for whoever never misses. A partial fleet may have few ships, so it always has. */
export function canBeWon(rules: Rules): boolean {
  return rules.partialFleet || rules.shotLimit === null || hitsToWin(rules) <= rules.shotLimit;
}

/** Whether all the ships are alike, so that it makes no difference which one an unnamed sinking was. */
export function hasOneForm({ ships }: Rules): boolean {
  return ships.every(({ size, shape }) => size === ships[0].size && `${shape}` === `${ships[0].shape}`);
}

/** The help that a player may ask for. */
export function helpOffered({ hints, cheat }: Rules): ("hint" | "cheat")[] {
  return [...(hints ? (["hint"] as const) : []), ...(cheat ? (["cheat"] as const) : [])];
}

/** How ships must keep from each other, or `false` if they may touch. */
export function keepingApart({ touching, touchCorners }: Rules): "apart" | "corners" | false {
  return !touching && (touchCorners ? "corners" : "apart");
}
