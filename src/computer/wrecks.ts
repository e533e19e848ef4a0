import type { Report } from "../domain/board/report.ts";
import { cellNamesOf } from "../domain/fleet/place.ts";
import type { Rules } from "../domain/rules/rules.ts";
import { knowledgeOf, NO_SHIP, type Wreck } from "./knowledge/knowledge.ts";
import type { NumberedPlace } from "./knowledge/places.ts";

/** The cells of each sunken ship whose name was told and whose place one seat's shots prove, by that name. */
export function wreckCells(rules: Rules, history: readonly Report[]): Map<string, string[]> {
  const { located, unlocated } = knowledgeOf(rules, history);
  const proven = [...located, ...withRoomForEachOther(unlocated)].filter(
    ({ ship, places }) => ship !== NO_SHIP && places.length === 1,
  );
  return new Map(proven.map(({ ship, places }) => [rules.ships[ship].name, cellNamesOf(places[0])]));
}

/** Drops each place that would leave another wreck nowhere to lie. Each one that goes may rule out others. */
function withRoomForEachOther(wrecks: readonly Wreck[]): readonly Wreck[] {
  const leavesRoom = ({ cells }: NumberedPlace, other: Wreck): boolean =>
    other.places.length === 0 || other.places.some((place) => !place.cells.some((cell) => cells.includes(cell)));
  const narrowed = wrecks.map((wreck) => ({
    ship: wreck.ship,
    places: wreck.places.filter((place) => wrecks.every((other) => other === wreck || leavesRoom(place, other))),
  }));
  const hasChanged = narrowed.some(({ places }, index) => places.length < wrecks[index].places.length);
  return hasChanged ? withRoomForEachOther(narrowed) : wrecks;
}
