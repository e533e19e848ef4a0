// Turns what was told into one kind of problem, whatever the rules: choose a place for each ship so that every clue
// gets exactly the count that it needs.
import { CLEARED, UNTRIED } from "../../domain/board/grid.ts";
import { groupAsTold } from "../../domain/board/report.ts";
import { formOf } from "../../domain/fleet/pose.ts";
import type { ShipClass } from "../../domain/rules/rules.ts";
import { clearsWater, type Knowledge } from "../knowledge/knowledge.ts";
import { cellNumber, cellsTouching, NO_HEAD, type NumberedPlace, placeListOf } from "../knowledge/places.ts";
import { type Likings, sum } from "../odds/belief.ts";

/** A place that agrees with everything that was told, as far as one ship alone can show. */
export interface Candidate {
  readonly group: number;
  readonly place: NumberedPlace;
  /** The clues that it counts towards. A clue is listed once for each time that it counts. */
  readonly clues: readonly number[];
  readonly isHit: boolean;
  readonly isSunk: boolean;
  /** How much the opponent is thought to like this place. It is 1 for an opponent with no habits. */
  readonly liking: number;
}

/** Ships that nothing told so far sets apart. */
export interface CandidateGroup {
  readonly ship: ShipClass;
  readonly count: number;
  /** The length of the ship's list of places. */
  readonly placeCount: number;
  /** The candidates that count towards some clue, and those that count towards none. */
  readonly tied: readonly Candidate[];
  readonly free: readonly Candidate[];
}

/** A count that the fleet must add up to: of the hits in a shot or a salvo, or of its unnamed sinkings. */
export interface Clue {
  readonly need: number;
  readonly candidates: Candidate[];
}

export interface Problem {
  readonly groups: readonly CandidateGroup[];
  readonly clues: readonly Clue[];
}

/** Shots whose results were told together, which is one shot or one salvo, and of which at least one hit. */
interface Volley {
  readonly hits: number;
  readonly hitNames: readonly string[];
  readonly sunk: readonly (string | null)[];
  hitClue: number;
  sinkingClue: number;
}

const NONE = -1;
const WATER = -2;
const NO_CLUES: readonly number[] = [];

interface Told {
  readonly volleys: readonly Volley[];
  /** For each cell, the volley that fired at it, `WATER` if it is known to hold no ship, or `NONE`. */
  readonly volleyAt: Int16Array;
  /** The cells that were hit for certain, and those that they keep other ships out of. */
  readonly isHit: Uint8Array;
  readonly isBesideHit: Uint8Array;
  /** The told grid as one string, if it was given and sinkings clear water in it. Otherwise it is empty. */
  readonly clearedGrid: string;
  readonly namesHits: boolean;
  readonly namesSinkings: boolean;
}

export function problemOf(known: Knowledge, likings?: Likings): Problem {
  const told = readVolleys(known);
  const clues: Clue[] = [];
  const addClue = (need: number): number => clues.push({ need, candidates: [] }) - 1;
  const named = new Set<string | null>();
  for (const volley of told.volleys) {
    // Where names are told, each ship answers for its own hits or sinking, and needs no clue to share with others.
    if (told.namesHits) for (const name of volley.hitNames) named.add(name);
    else volley.hitClue = addClue(volley.hits);
    if (told.namesSinkings) for (const name of volley.sunk) named.add(name);
    else if (volley.sunk.length > 0) volley.sinkingClue = addClue(volley.sunk.length);
  }

  const alike = new Map<string, ShipClass[]>();
  for (const ship of known.rules.ships) {
    const key = named.has(ship.name) ? `named ${ship.name}` : formOf(ship);
    alike.set(key, [...(alike.get(key) ?? []), ship]);
  }
  const groups = [...alike.values()].map(([ship, ...others], group): CandidateGroup => {
    const candidates = candidatesFor(ship, group, known, told, likings?.(ship));
    const free = candidates.filter((candidate) => candidate.clues.length === 0);
    const tied = candidates.filter((candidate) => candidate.clues.length > 0);
    for (const candidate of tied) {
      for (const clue of candidate.clues) {
        if (clues[clue].candidates.at(-1) !== candidate) clues[clue].candidates.push(candidate);
      }
    }
    return { ship, count: 1 + others.length, placeCount: placeListOf(ship, known.rules).length, tied, free };
  });
  return { groups, clues };
}

function readVolleys({ rules, history, grid }: Knowledge): Told {
  const cellCount = rules.rows * rules.cols;
  const volleyAt = new Int16Array(cellCount).fill(NONE);
  const [isHit, isBesideHit] = [new Uint8Array(cellCount), new Uint8Array(cellCount)];
  const volleys: Volley[] = [];
  for (const reports of groupAsTold(history, rules)) {
    const { result, ship, salvo } = reports[reports.length - 1];
    const hits = salvo?.hits ?? (result === "miss" ? 0 : 1);
    for (const { at } of reports) {
      const cell = cellNumber(at, rules);
      // A repeated shot is reported as a miss, whatever lies there.
      if (volleyAt[cell] !== NONE) continue;
      volleyAt[cell] = hits === 0 ? WATER : volleys.length;
      if (hits < reports.length) continue;
      isHit[cell] = 1;
      if (!rules.touching) for (const other of cellsTouching(cell, rules)) isBesideHit[other] = 1;
    }
    if (hits === 0) continue;
    const hitNames = salvo?.ships ?? (ship === null ? [] : [ship]);
    const sunk = salvo?.sunk ?? (result === "sunk" ? [ship] : []);
    volleys.push({ hits, hitNames, sunk, hitClue: NONE, sinkingClue: NONE });
  }
  const clearedGrid = grid && clearsWater(rules) ? grid.join("") : "";
  for (let cell = 0; cell < clearedGrid.length; cell++) if (clearedGrid[cell] === CLEARED) volleyAt[cell] = WATER;
  // Another program's history may leave out names that the rules would have told.
  const namesHits = rules.nameOnHit && volleys.every(({ hits, hitNames }) => hitNames.length === hits);
  const namesSinkings = rules.sinkings === "named" && volleys.every(({ sunk }) => !sunk.includes(null));
  return { volleys, volleyAt, isHit, isBesideHit, clearedGrid, namesHits, namesSinkings };
}

function candidatesFor(
  ship: ShipClass,
  group: number,
  { rules }: Knowledge,
  { volleys, volleyAt, isHit, isBesideHit, clearedGrid, namesHits, namesSinkings }: Told,
  likings: readonly number[] | undefined,
): Candidate[] {
  const namedHits = volleys.map(({ hitNames }) => hitNames.reduce((n, name) => n + Number(name === ship.name), 0));
  const namedHitCount = sum(namedHits);
  const namedSinking = volleys.findIndex(({ sunk }) => sunk.includes(ship.name));
  const mustBeHit = (namesHits && namedHitCount > 0) || (namesSinkings && namedSinking !== NONE);

  /** The clues of a place that these volleys hit, or `null` if that is not what was told. */
  const cluesFor = (hitBy: readonly number[], sunkBy: number): number[] | null => {
    if (namesSinkings && sunkBy !== namedSinking) return null;
    if (namesHits && hitBy.length !== namedHitCount) return null;
    const clues: number[] = [];
    for (const volley of hitBy) {
      const { hits, sunk, hitClue } = volleys[volley];
      let own = 0;
      for (const other of hitBy) if (other === volley) own++;
      if (namesHits ? own !== namedHits[volley] : own > hits) return null;
      // Each ship that a volley sank took at least one of its hits.
      if (hits - own < sunk.length - (sunkBy === volley ? 1 : 0)) return null;
      if (hitClue !== NONE) clues.push(hitClue);
    }
    if (sunkBy === NONE || namesSinkings || rules.sinkings === "silent") return clues;
    return volleys[sunkBy].sinkingClue === NONE ? null : [...clues, volleys[sunkBy].sinkingClue];
  };

  /** Where ships keep apart, nothing around one was hit, and nothing around a wreck has been left untried. */
  const hasWaterAround = ({ around, cells }: NumberedPlace, isSunk: boolean): boolean =>
    around.every((cell) => !(isHit[cell] || (isSunk && clearedGrid[cell] === UNTRIED)) || cells.includes(cell));

  const candidates: Candidate[] = [];
  const list = placeListOf(ship, rules);
  const sinkingShot = namesSinkings && rules.report === "shot" ? volleyAt.indexOf(namedSinking) : NONE;
  for (const place of namedSinking !== NONE && sinkingShot !== NONE ? list.through(sinkingShot) : list.all) {
    const { cells, head } = place;
    let shots = 0;
    let besideHits = 0;
    let part = 0;
    for (; part < cells.length && volleyAt[cells[part]] !== WATER; part++) {
      if (volleyAt[cells[part]] !== NONE) shots++;
      besideHits += isBesideHit[cells[part]];
    }
    if (part < cells.length || (shots === 0 && (mustBeHit || besideHits > 0))) continue;
    const liking = likings ? likings[place.index] : 1;
    if (shots === 0) {
      candidates.push({ group, place, clues: NO_CLUES, isHit: false, isSunk: false, liking });
      continue;
    }
    const hitBy: number[] = [];
    for (const cell of cells) if (volleyAt[cell] !== NONE) hitBy.push(volleyAt[cell]);
    const sunkBy = head !== NO_HEAD ? volleyAt[head] : shots === cells.length ? Math.max(...hitBy) : NONE;
    const clues = cluesFor(hitBy, sunkBy);
    const isSunk = sunkBy !== NONE;
    if (clues && (rules.touching || hasWaterAround(place, isSunk)))
      candidates.push({ group, place, clues, isHit: true, isSunk, liking });
  }
  return candidates;
}
