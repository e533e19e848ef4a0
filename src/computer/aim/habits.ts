// Learns where an opponent likes to put ships. Each kind of habit predicts each past fleet from the ones before it,
// and counts for as much as it would have helped.
import type { Fleet } from "../../domain/fleet/fleet.ts";
import { formOf } from "../../domain/fleet/pose.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { generalBelief } from "../general/general-odds.ts";
import { kept } from "../knowledge/kept.ts";
import { knowledgeOf } from "../knowledge/knowledge.ts";
import {
  cellNumber,
  cellsTouching,
  formsOf,
  type NumberedPlace,
  numberedCell,
  placeListOf,
} from "../knowledge/places.ts";
import { addToCells, type Likings, oddsOf, type PlaceOdds, scaledTo, sum, zeros } from "../odds/belief.ts";
import { stepsOn } from "../odds/budget.ts";

type Layout = readonly NumberedPlace[];

/** How much an opponent who laid these fleets likes a place, on any scale. */
type Habit = (fleets: readonly Layout[]) => (place: NumberedPlace) => number;

/** Before any evidence, each habit counts as this many ships that followed it. The first is having no habit. */
const PRIOR_SHIPS = [1, 0.15, 0.02, 0.02, 0.02, 0.02];
/** Each fleet counts for this share of the one after it, so that a change of habit is followed. */
const FADING = 0.9;
/** Habits are acted on only if they make the past this many times likelier, which chance seldom does. */
const LEAST_EVIDENCE = 200;
/** A region that has had no ship is taken to have had this many ship cells. */
const SMOOTHING = 0.3;
const FITTING_ROUNDS = 30;
/** On a large board only the latest fleets are predicted, or none, to stay within this many steps. */
const STEPS_TO_LEARN = 400_000;
/** Of a large fleet only the latest few are learned from, to stay within this many ships. */
const MOST_SHIPS = 200;
/** What it takes to tell how often one cell's regions have held a ship. */
const STEPS_PER_CELL = 150;

const MAX_PASTS_KEPT = 8;

/** `undefined` if the past shows no habit, so that it is best ignored. */
export function likingsFrom(past: readonly Fleet[], rules: Rules): Likings | undefined {
  if (past.length === 0) return undefined;
  // Every move of a game has the same past, so the latest answers are kept.
  const learned = kept(rules, "habits", () => new Map<string, Likings | undefined>());
  const name = JSON.stringify([rules.ships, past]);
  if (!learned.has(name)) {
    if (learned.size >= MAX_PASTS_KEPT) learned.clear();
    learned.set(name, learn(past.slice(-Math.floor(MOST_SHIPS / rules.ships.length)), rules));
  }
  return learned.get(name);
}

function learn(past: readonly Fleet[], rules: Rules): Likings | undefined {
  const placeCells = sum(formsOf(rules).map((ship) => ship.size * placeListOf(ship, rules).length));
  const stepsToPredict = PRIOR_SHIPS.length * placeCells + STEPS_PER_CELL * rules.rows * rules.cols;
  const steps = stepsOn(rules, STEPS_TO_LEARN);
  const uniform = 2 * stepsToPredict <= steps && generalBelief(knowledgeOf(rules, []));
  if (!uniform) return undefined;
  const uniformByForm = new Map(uniform.unhit.map((odds) => [odds.places[0]?.pose.form, odds]));
  const habits = habitsUnder(rules, oddsOf(uniform));
  const fleets = past.map((fleet) => layoutOf(fleet, rules));

  /** For each habit, how many times likelier than at random it makes a place. */
  const predict = (seen: readonly Layout[]): ((place: NumberedPlace) => number[]) => {
    const likings = habits.map((habit) => habit(seen));
    const means = new Map([...uniformByForm].map(([form, odds]) => [form, likings.map((each) => meanOf(each, odds))]));
    return (place) => likings.map((liking, habit) => liking(place) / (means.get(place.pose.form)?.[habit] || 1));
  };

  const first = Math.max(1, fleets.length - Math.floor(steps / stepsToPredict));
  const trials = fleets.slice(first).flatMap((fleet, index) => {
    const ratiosAt = predict(fleets.slice(0, first + index));
    return fleet.map((place) => ({ ratios: ratiosAt(place), weight: fadingOf(first + index, fleets) }));
  });

  let shares = scaledTo(1, PRIOR_SHIPS);
  const mixed = (ratios: readonly number[]): number => sum(ratios.map((ratio, habit) => ratio * shares[habit]));
  for (let round = 0; round < FITTING_ROUNDS; round++) {
    const ships = [...PRIOR_SHIPS];
    for (const { ratios, weight } of trials) {
      const total = mixed(ratios);
      for (const [habit, ratio] of ratios.entries()) ships[habit] += (weight * ratio * shares[habit]) / total;
    }
    shares = scaledTo(1, ships);
  }
  // One fleet cannot show a habit, but people use the same one again often enough to make it worth a look.
  const evidence = trials.reduce((product, { ratios }) => product * mixed(ratios), 1);
  if (fleets.length > 1 && evidence < LEAST_EVIDENCE) return undefined;

  const ratiosAt = predict(fleets);
  const likings = new Map(
    formsOf(rules).map((ship) => [formOf(ship), placeListOf(ship, rules).all.map((place) => mixed(ratiosAt(place)))]),
  );
  return (ship) => likings.get(formOf(ship)) ?? [];
}

/** In the order of `PRIOR_SHIPS`. `uniform` has each cell's chance of holding a ship of a random fleet. */
function habitsUnder(rules: Rules, uniform: readonly number[]): Habit[] {
  const { rows, cols } = rules;
  const cells = uniform.map((_, cell) => numberedCell(cell, rules));
  const rowOf = cells.map(({ row }) => [row]);
  const columnOf = cells.map(({ col }) => [col]);
  const ringOf = cells.map(({ row, col }) => [Math.min(row, col, rows - 1 - row, cols - 1 - col)]);
  const patchesOf = cells.map((_, cell) => cellsTouching(cell, rules));

  /** For each cell, how many times as often as at random the regions that it is in have held a ship. */
  const heat = (fleets: readonly Layout[], regionsOf: readonly (readonly number[])[]): number[] => {
    const [seen, expected] = [zeros(cells.length), zeros(cells.length)];
    for (const place of fleets.flat()) for (const cell of place.cells) addToCells(seen, regionsOf[cell], 1);
    for (const [cell, chance] of uniform.entries()) addToCells(expected, regionsOf[cell], chance * fleets.length);
    const total = (counts: readonly number[], cell: number): number =>
      regionsOf[cell].reduce((count, region) => count + counts[region], SMOOTHING);
    return cells.map((_, cell) => total(seen, cell) / total(expected, cell));
  };
  /** A place is liked as much as its least liked cell. */
  const keepingTo =
    (...kinds: (readonly (readonly number[])[])[]): Habit =>
    (fleets) => {
      const heats = kinds.map((regionsOf) => heat(fleets, regionsOf));
      const both = cells.map((_, cell) => heats.reduce((product, each) => product * each[cell], 1));
      return (place) => place.cells.reduce((least, cell) => Math.min(least, both[cell]), Number.POSITIVE_INFINITY);
    };
  const repeating =
    (keyOf: (place: NumberedPlace) => number | string): Habit =>
    (fleets) => {
      const counts = new Map<number | string, number>();
      fleets.forEach((fleet, index) => {
        for (const key of fleet.map(keyOf)) counts.set(key, (counts.get(key) ?? 0) + fadingOf(index, fleets));
      });
      return (place) => counts.get(keyOf(place)) ?? 0;
    };
  const forms = rules.ships.map(formOf);

  return [
    () => () => 1,
    repeating(({ pose, index }) => index * forms.length + forms.indexOf(pose.form)),
    repeating(({ pose }) => Math.sign(pose.height - pose.width)),
    keepingTo(rowOf, columnOf),
    keepingTo(ringOf),
    keepingTo(patchesOf),
  ];
}

function fadingOf(index: number, fleets: readonly Layout[]): number {
  return FADING ** (fleets.length - 1 - index);
}

function meanOf(liking: (place: NumberedPlace) => number, { places, chances }: PlaceOdds): number {
  return places.reduce((total, place, index) => total + chances[index] * liking(place), 0) / sum(chances);
}

/** Ships that are not in this game, as under `partialFleet`, are left out. */
function layoutOf(fleet: Fleet, rules: Rules): Layout {
  return rules.ships.flatMap((ship) => {
    const cells = fleet.find(({ name }) => name === ship.name)?.cells.map((cell) => cellNumber(cell, rules));
    const places = cells ? placeListOf(ship, rules).through(cells[0]) : [];
    return places.find((place) => place.cells.every((cell) => cells?.includes(cell))) ?? [];
  });
}
