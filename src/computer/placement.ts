import { largestFirst } from "../domain/fleet/draw-places.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import { clash, type Place, Places } from "../domain/fleet/place.ts";
import { assignPlaces, randomFleet } from "../domain/fleet/random-fleet.ts";
import { pick, type Random, randomBelow } from "../domain/random.ts";
import type { Level, Rules } from "../domain/rules/rules.ts";
import { clearsWater, isCrowded } from "./knowledge/knowledge.ts";
import { ALONG_EDGE, edgeContactOf, type NumberedPlace, placeListOf } from "./knowledge/places.ts";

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
/** The number of places that a huddled ship chooses among. More would hide the small ships better, and show the large. */
const HUDDLE_CHOICES = 4;

/** The computer's own fleet. The two strong levels hide theirs, where the board has room for that. */
export function placeFleet(rules: Rules, level: Level, random: Random): Fleet {
  // On a crowded board the styles make a fleet a little easier to find than a uniform one.
  const hides = (level === "hard" || level === "expert") && !isCrowded(rules);
  const places =
    level === "expert" && paysToHuddle(rules)
      ? huddle(rules, random)
      : hides && hide(rules, pick(STYLES, random), random);
  return places ? assignPlaces(rules.ships, places, random) : randomFleet(rules, random);
}

function hide(rules: Rules, style: Style, random: Random): Place[] | null {
  const ships = largestFirst(rules.ships);
  // One-cell ships are as hard to find in one place as in another, so any style would only give them away.
  if (ships[0].size === 1) return null;
  const spacing = { ...rules, touching: rules.touching && !style.apart };
  const places: Place[] = [];
  for (const [index, ship] of ships.entries()) {
    const options = new Places(ship, rules);
    const toEdge = ship.size > 1 && random() < (index === ships.length - 1 ? style.shortestToEdge : style.othersToEdge);
    for (let draw = 0; places.length === index; draw++) {
      if (draw === DRAWS_PER_SHIP) return null;
      const place = options.pick(random);
      if (toEdge && edgeContactOf(place, rules) !== ALONG_EDGE) continue;
      if (!places.some((other) => clash(place, other, spacing))) places.push(place);
    }
  }
  return places;
}

/** Ships of one cell are found last, in whatever water the sinkings have not cleared, so it pays to leave them plenty. */
function paysToHuddle(rules: Rules): boolean {
  return clearsWater(rules) && rules.ships.some(({ size }) => size === 1);
}

/** Puts the larger ships along the edges and near each other, where the water around them is least. */
function huddle(rules: Rules, random: Random): Place[] | null {
  const places: Place[] = [];
  const cleared = new Set<number>();
  const newlyCleared = ({ around }: NumberedPlace): number => around.filter((cell) => !cleared.has(cell)).length;
  for (const ship of largestFirst(rules.ships)) {
    const options = placeListOf(ship, rules);
    const choices: NumberedPlace[] = [];
    for (let draw = 0; draw < DRAWS_PER_SHIP && choices.length < (ship.size > 1 ? HUDDLE_CHOICES : 1); draw++) {
      const place = options.at(randomBelow(options.length, random));
      if (!place.cells.some((cell) => cleared.has(cell))) choices.push(place);
    }
    if (choices.length === 0) return null;
    const place = choices.reduce((best, other) => (newlyCleared(other) < newlyCleared(best) ? other : best));
    places.push(place);
    for (const cell of place.around) cleared.add(cell);
  }
  return places;
}
