import { type Berth, clash, randomBerth } from "../domain/fleet/berth.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import { assignBerths, randomFleet } from "../domain/fleet/random-fleet.ts";
import { pick, type Random } from "../domain/random.ts";
import { type Level, type Rules, sizesLongestFirst } from "../domain/rules/rules.ts";
import { ALONG_EDGE, shoreOf } from "./spot.ts";

interface Style {
  /** Ships that touch are found together. */
  readonly apart: boolean;
  /** The chance that a ship is sent to an edge, which shooters search last: the shortest ship, and each other. */
  readonly shortestToEdge: number;
  readonly othersToEdge: number;
}

/** One is drawn for each game, so that there is no habit to learn. */
const STYLES: readonly Style[] = [
  { apart: true, shortestToEdge: 1, othersToEdge: 0 },
  { apart: true, shortestToEdge: 0.8, othersToEdge: 0.3 },
  { apart: true, shortestToEdge: 0.5, othersToEdge: 0.15 },
  { apart: true, shortestToEdge: 0, othersToEdge: 0 },
  { apart: false, shortestToEdge: 0.7, othersToEdge: 0.1 },
];

const DRAWS_PER_SHIP = 200;

/** The computer's own fleet. The two strong levels hide theirs, where the board has room for that. */
export function placeFleet(rules: Rules, level: Level, random: Random): Fleet {
  const berths = level === "hard" || level === "expert" ? hide(rules, pick(STYLES, random), random) : null;
  return berths ? assignBerths(rules.ships, berths, random) : randomFleet(rules, random);
}

function hide(rules: Rules, style: Style, random: Random): Berth[] | null {
  const sizes = sizesLongestFirst(rules.ships);
  // One-cell ships are as hard to find in one place as in another, so any style would only be a tell.
  if (sizes[0] === 1) return null;
  const spacing = { ...rules, touching: rules.touching && !style.apart };
  const berths: Berth[] = [];
  for (const [index, size] of sizes.entries()) {
    const toEdge = size > 1 && random() < (index === sizes.length - 1 ? style.shortestToEdge : style.othersToEdge);
    for (let draw = 0; berths.length === index; draw++) {
      if (draw === DRAWS_PER_SHIP) return null;
      const berth = randomBerth(size, rules, random);
      if (toEdge && shoreOf(berth, rules) !== ALONG_EDGE) continue;
      if (!berths.some((other) => clash(berth, other, spacing))) berths.push(berth);
    }
  }
  return berths;
}
