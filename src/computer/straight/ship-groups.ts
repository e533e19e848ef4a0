import { type Knowledge, NO_SHIP, OPEN, WOUND } from "../knowledge/knowledge.ts";
import { cellsTouching, type NumberedPlace, type PlaceList, placeListOf } from "../knowledge/places.ts";

/** A place that covers wounds. */
export interface WoundedPlace {
  readonly place: NumberedPlace;
  /** Indexes into the known wounds, in rising order. */
  readonly wounds: readonly number[];
}

/** Ships that the shooter cannot tell apart, and everywhere that one of them could lie. */
export interface ShipGroup {
  readonly size: number;
  readonly count: number;
  readonly woundedPlaces: readonly WoundedPlace[];
  /** The places with no wound in them. A ship that is known to be hit has none. */
  readonly unhitPlaces: readonly NumberedPlace[];
}

/** Ships longer than `longestHunted` are given no unhit places, to save the work. */
export function shipGroupsOf(known: Knowledge, longestHunted = Number.POSITIVE_INFINITY): ShipGroup[] {
  const { rules, owners, wounds } = known;
  const named = new Set(wounds.map((cell) => owners[cell]));
  const groups: ShipGroup[] = [];
  const addNamed = (ship: number, woundedPlaces: WoundedPlace[]): void => {
    groups.push({ size: rules.ships[ship].size, count: 1, woundedPlaces, unhitPlaces: [] });
  };
  for (const { ship, places } of known.unlocated) {
    addNamed(
      ship,
      places.map((place) => withWounds(place, known)),
    );
  }

  const counts = new Map<number, number>();
  for (const ship of known.afloat) {
    const { size } = rules.ships[ship];
    if (named.has(ship)) addNamed(ship, woundedPlacesOf(placeListOf(rules.ships[ship], rules), ship, known));
    else counts.set(size, (counts.get(size) ?? 0) + 1);
  }
  const clear = cellsClearOfWounds(known);
  for (const [size, count] of counts) {
    const list = placeListOf({ name: "", size }, rules);
    groups.push({
      size,
      count,
      woundedPlaces: woundedPlacesOf(list, NO_SHIP, known),
      unhitPlaces: size <= longestHunted ? placesWithin(list.all, clear) : [],
    });
  }
  return groups;
}

/** The cells where a ship could lie without having been hit. */
function cellsClearOfWounds({ rules, marks, wounds }: Knowledge): boolean[] {
  const clear = marks.map((mark) => mark === OPEN);
  for (const wound of rules.touching ? [] : wounds) for (const cell of cellsTouching(wound, rules)) clear[cell] = false;
  return clear;
}

function placesWithin(places: readonly NumberedPlace[], isAllowed: readonly boolean[]): NumberedPlace[] {
  const within: NumberedPlace[] = [];
  for (let index = 0; index < places.length; index++) {
    const { cells } = places[index];
    let allowed = 0;
    while (allowed < cells.length && isAllowed[cells[allowed]]) allowed++;
    if (allowed === cells.length) within.push(places[index]);
  }
  return within;
}

/** Where a wounded ship that is still afloat could lie. */
function woundedPlacesOf(list: PlaceList, ship: number, known: Knowledge): WoundedPlace[] {
  const { rules, marks, owners, wounds } = known;
  const own = wounds.filter((cell) => owners[cell] === ship);
  const found: WoundedPlace[] = [];
  for (const wound of own) {
    // Each place is listed once, under its first wound.
    const couldBeShip = (cell: number): boolean =>
      marks[cell] === OPEN || (marks[cell] === WOUND && owners[cell] === ship && cell >= wound);
    for (const place of list.through(wound)) {
      if (!place.cells.every(couldBeShip)) continue;
      const wounded = withWounds(place, known);
      const covered = wounded.wounds.length;
      if (covered === place.cells.length || (ship !== NO_SHIP && covered < own.length)) continue;
      if (rules.touching || place.around.filter((cell) => marks[cell] === WOUND).length === covered)
        found.push(wounded);
    }
  }
  return found;
}

function withWounds(place: NumberedPlace, { marks, wounds }: Knowledge): WoundedPlace {
  const covered: number[] = [];
  for (const cell of place.cells) if (marks[cell] === WOUND) covered.push(wounds.indexOf(cell));
  return { place, wounds: covered };
}
