import { type Knowledge, NOBODY, OPEN, WOUND } from "./knowledge.ts";
import { forEachAround, placeOf, type Spot, spotsThrough, spotsWhere } from "./spot.ts";

/** A spot that covers wounds. */
export interface Claim {
  readonly spot: Spot;
  /** Indexes into the known wounds, in rising order. */
  readonly wounds: readonly number[];
}

/** Ships that the shooter cannot tell apart, and everywhere that one of them could lie. */
export interface Squadron {
  readonly size: number;
  readonly count: number;
  readonly claims: readonly Claim[];
  /** Spots with no wound in them. A ship that is known to be hit has none. */
  readonly hideouts: readonly Spot[];
}

/** Ships longer than `longestHunted` are given no hideouts, to save the work. */
export function squadronsOf(known: Knowledge, longestHunted = Number.POSITIVE_INFINITY): Squadron[] {
  const { rules, owners, wounds } = known;
  const named = new Set(wounds.map((cell) => owners[cell]));
  const squadrons: Squadron[] = [];
  const addKnown = (ship: number, claims: Claim[]): void => {
    squadrons.push({ size: rules.ships[ship].size, count: 1, claims, hideouts: [] });
  };
  for (const { ship, spots } of known.unlocated) {
    addKnown(
      ship,
      spots.map((spot) => claimOn(spot, known)),
    );
  }

  const counts = new Map<number, number>();
  for (const ship of known.afloat) {
    const { size } = rules.ships[ship];
    if (named.has(ship)) addKnown(ship, liveClaims(size, ship, known));
    else counts.set(size, (counts.get(size) ?? 0) + 1);
  }
  const quiet = quietCells(known);
  const isQuiet = (cell: number): boolean => quiet[cell];
  for (const [size, count] of counts) {
    squadrons.push({
      size,
      count,
      claims: liveClaims(size, NOBODY, known),
      hideouts: size <= longestHunted ? spotsWhere(size, rules, isQuiet) : [],
    });
  }
  return squadrons;
}

/** Cells where a ship could lie without having been hit. */
function quietCells({ rules, marks, wounds }: Knowledge): boolean[] {
  const quiet = marks.map((mark) => mark === OPEN);
  for (const wound of rules.touching ? [] : wounds) {
    const berth = { ...placeOf(wound, rules), size: 1, vertical: false };
    forEachAround(berth, rules, (cell) => {
      quiet[cell] = false;
    });
  }
  return quiet;
}

/** Where a wounded ship that is still afloat could lie. */
function liveClaims(size: number, ship: number, known: Knowledge): Claim[] {
  const { rules, marks, owners, wounds } = known;
  const own = wounds.filter((cell) => owners[cell] === ship);
  const claims: Claim[] = [];
  for (const wound of own) {
    // Each spot is listed once, under its first wound.
    const isHull = (cell: number): boolean =>
      marks[cell] === OPEN || (marks[cell] === WOUND && owners[cell] === ship && cell > wound);
    for (const spot of spotsThrough(wound, size, rules, isHull)) {
      const claim = claimOn(spot, known);
      const covered = claim.wounds.length;
      if (covered === size || (ship !== NOBODY && covered < own.length)) continue;
      if (rules.touching || woundsAround(spot, known) === covered) claims.push(claim);
    }
  }
  return claims;
}

function claimOn(spot: Spot, { marks, wounds }: Knowledge): Claim {
  const covered: number[] = [];
  for (let cell = spot.start; cell <= spot.end; cell += spot.stride) {
    if (marks[cell] === WOUND) covered.push(wounds.indexOf(cell));
  }
  return { spot, wounds: covered };
}

function woundsAround(spot: Spot, { rules, marks }: Knowledge): number {
  let count = 0;
  forEachAround(spot, rules, (cell) => {
    if (marks[cell] === WOUND) count++;
  });
  return count;
}
