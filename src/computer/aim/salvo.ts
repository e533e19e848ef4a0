// The best cells one by one tend to lie on the same ship, so each shot of a salvo allows for those chosen before it.
import { beliefFrom, type GeneralBelief } from "../general/general-odds.ts";
import { type Knowledge, OPEN } from "../knowledge/knowledge.ts";
import { NO_HEAD, type NumberedPlace, numberedCell } from "../knowledge/places.ts";
import { addToCells, type Belief, type PlaceOdds, sum, zeros } from "../odds/belief.ts";

/** Gives the cells' scores for the next shot of a move. It is called once for each, with the cells chosen so far. */
export type Scorer = (chosen: readonly number[]) => readonly number[];

/** What a place is still worth once the salvo has a shot on it: that of a ship not yet hit, and of a wounded one. */
const FOUND_ALREADY = 0.1;
const PROBED_ALREADY = 0.75;
/** How far a shot beside a wound rules out the other ways that its ship could lie, which the result may well settle. */
const WAIT_AND_SEE = 0.8;
/** What a shot that would sink a ship is worth besides its hit, where sinking early matters. */
const SINKING = 0.45;
/** With fewer ships than this expected to be unhit, there is no hunt to spend the salvo's other shots on. */
const ALL_FOUND = 0.3;
const CERTAIN = 0.999;

/** Chooses a salvo together. `score` is the expert's way to score a single shot. */
export function together(start: GeneralBelief, known: Knowledge, score: (belief: GeneralBelief) => number[]): Scorer {
  const { rules, marks } = known;
  const isHunting = sum(start.unhit.map(({ chances }) => sum(chances))) > ALL_FOUND;
  // A sinking takes shots from the enemy's salvos, or may decide a game that runs out of shots.
  const sinkingMatters = rules.salvoSize === null || rules.shotLimit !== null;

  const afterChoosing = (cell: number, { groups }: GeneralBelief): GeneralBelief => {
    const isProbe = isHunting && start.wounded[cell] < CERTAIN;
    const probed = PROBED_ALREADY + (1 - PROBED_ALREADY) * start.wounded[cell] ** 2;
    /** For each cell, the chance that one wounded ship covers both it and the chosen cell. */
    const sameShip = zeros(marks.length);
    for (const { places, chances } of isProbe ? start.groups.map(({ hit }) => hit) : []) {
      places.forEach(({ cells }, index) => {
        if (cells.includes(cell)) addToCells(sameShip, cells, chances[index]);
      });
    }
    const worthOfWounded = ({ cells }: NumberedPlace): number => {
      if (cells.includes(cell)) return probed;
      return (
        1 - WAIT_AND_SEE * cells.reduce((most, own) => (marks[own] === OPEN ? most : Math.max(most, sameShip[own])), 0)
      );
    };
    const discountedGroups = groups.map(({ hit, unhit }) => ({
      hit: isProbe ? discounted(hit, worthOfWounded) : hit,
      unhit: discounted(unhit, ({ cells }) => (cells.includes(cell) ? FOUND_ALREADY : 1)),
    }));
    return beliefFrom(discountedGroups, known);
  };

  let belief = start;
  return (chosen) => {
    if (chosen.length > 0) belief = afterChoosing(chosen[chosen.length - 1], belief);
    const scores = score(belief);
    for (const { places, chances } of sinkingMatters ? belief.groups.map(({ hit }) => hit) : []) {
      places.forEach(({ cells, head }, index) => {
        if (head !== NO_HEAD) return;
        const left = cells.filter((cell) => marks[cell] === OPEN && !chosen.includes(cell));
        addToCells(scores, left, (SINKING * chances[index]) / left.length ** 2);
      });
    }
    return scores;
  };
}

function discounted({ size, places, chances }: PlaceOdds, worthOf: (place: NumberedPlace) => number): PlaceOdds {
  return { size, places, chances: chances.map((chance, index) => chance * worthOf(places[index])) };
}

/** A simpler way to spread a salvo: a ship that one shot is about to find is no use to the next in its row or column. */
export function spreadingOut(scores: number[], { wounded }: Belief, { rules, afloat }: Knowledge): Scorer {
  return (chosen) => {
    if (chosen.length === 0) return scores;
    const cell = chosen[chosen.length - 1];
    const reach = Math.max(...afloat.map((ship) => rules.ships[ship].size));
    const { row, col } = numberedCell(cell, rules);
    const discount = (other: number, distance: number): void => {
      const shared = (1 - distance / reach) * (rules.orientation === "any" ? 0.5 : 1);
      scores[other] -= (scores[other] - wounded[other]) * shared;
    };
    for (let distance = 1; distance < reach; distance++) {
      if (col >= distance) discount(cell - distance, distance);
      if (col + distance < rules.cols) discount(cell + distance, distance);
      if (rules.orientation === "horizontal") continue;
      if (row >= distance) discount(cell - distance * rules.cols, distance);
      if (row + distance < rules.rows) discount(cell + distance * rules.cols, distance);
    }
    return scores;
  };
}
