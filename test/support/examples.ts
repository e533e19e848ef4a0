import { untriedCells } from "../../src/domain/board/grid.ts";
import { seededRandom } from "../../src/domain/random.ts";

export const FLEET = { Carrier: "E1", Battleship: "A2", Destroyer: "C4", Submarine: "E7", "Patrol Boat": "I10" };

export const FLEET_CELLS = ["E1 F1 G1 H1 I1", "A2 B2 C2 D2", "C4 D4 E4", "E7 F7 G7", "I10 J10"].map((ship) =>
  ship.split(" "),
);

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const seeded = (seed) => seededRandom((seed >>> 0).toString(16).padStart(32, "0"));

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The value of a result that must be accepted. */
export function accepted(result) {
  if (!result.ok) throw new Error(`${result.code}: ${result.detail}`);
  return result.value;
}

/** The simplest shooter that a client can play with. */
export const firstUntried = ({ game }) => untriedCells(game.seats[1 - game.you].board.grid).slice(0, game.shotsDue);
