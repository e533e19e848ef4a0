// Whether rules that are each well formed can be played together. A fault is a value, so that a page can put it into its
// own language, and `describeFault` gives the API's words for it.
import { cellAt, formatRange, isOnBoard } from "../board/cell.ts";
import { packFleet } from "../fleet/packing.ts";
import { Places } from "../fleet/place.ts";
import { quote } from "../format/text.ts";
import { looseName } from "../input/names.ts";
import type { Rules, ShipClass } from "./rules.ts";
import { shotsOf } from "./traits.ts";

/** Each names both of its fields. */
const CONFLICTS = {
  diagonalsFlat: `"diagonals" needs "orientation": "any".`,
  diagonalsApart: `"diagonals" needs "touching": true.`,
  cornersTouching: `"touchCorners" needs "touching": false.`,
  shotsNoSalvo: `A ship's "shots" needs "turn": "salvo".`,
  sizeNoSalvo: `"salvoSize" needs "turn": "salvo".`,
  totalsNoSalvo: `"report": "salvo" needs "turn": "salvo".`,
  sizeAndShots: `"salvoSize" and a ship's "shots" both set a salvo's size. Give only one.`,
  namedHits: `"nameOnHit" needs "sinkings": "named".`,
  silentSalvo: `"sinkings": "silent" needs a "salvoSize" when "turn" is "salvo", or a smaller salvo would tell of a sinking.`,
  lastRoundSalvo: `"lastRound" needs a "salvoSize" when "turn" is "salvo", since a sunken fleet has no shots.`,
};

export type RulesFault =
  | { readonly kind: keyof typeof CONFLICTS | "unnamedShots" | "noLayout" }
  | { readonly kind: "landOffBoard"; readonly cell: string }
  | { readonly kind: "twinNames"; readonly first: string; readonly second: string }
  | { readonly kind: "tooManyCells"; readonly covered: number; readonly allowed: number }
  | { readonly kind: "shipTooLarge"; readonly ship: ShipClass };

/** Why a new game cannot have these rules, in the API's words. */
export function faultInRules(rules: Rules): string | null {
  const fault = findFault(rules) ?? findLayoutFault(rules);
  return fault && describeFault(fault, rules);
}

/** The part of `faultInRules` that needs no search. */
export function faultInCombination(rules: Rules): string | null {
  const fault = findFault(rules);
  return fault && describeFault(fault, rules);
}

/** Fields that no game has ever had together. This is all that is asked of the rules of a game that exists already. */
export function findConflict(rules: Rules): RulesFault | null {
  const { salvoSize, sinkings, touching } = rules;
  const cell = rules.land.find((name) => !isOnBoard(cellAt(name), rules));
  if (cell) return { kind: "landOffBoard", cell };
  const hasShots = rules.ships.some(({ shots }) => shots !== undefined);
  const isSalvo = rules.turn === "salvo";
  const broken: Record<keyof typeof CONFLICTS, boolean> = {
    diagonalsFlat: rules.diagonals && rules.orientation !== "any",
    diagonalsApart: rules.diagonals && !touching,
    cornersTouching: rules.touchCorners && touching,
    shotsNoSalvo: hasShots && !isSalvo,
    sizeNoSalvo: salvoSize !== null && !isSalvo,
    totalsNoSalvo: rules.report === "salvo" && !isSalvo,
    sizeAndShots: salvoSize !== null && hasShots,
    namedHits: rules.nameOnHit && sinkings !== "named",
    silentSalvo: sinkings === "silent" && isSalvo && salvoSize === null,
    lastRoundSalvo: rules.lastRound && isSalvo && salvoSize === null,
  };
  const kind = (Object.keys(broken) as (keyof typeof CONFLICTS)[]).find((each) => broken[each]);
  return kind ? { kind } : null;
}

/** All that keeps a new game from having these rules and that takes no search to find. */
export function findFault(rules: Rules): RulesFault | null {
  const { ships } = rules;
  const conflict = findConflict(rules);
  if (conflict) return conflict;
  if (rules.sinkings === "unnamed" && new Set(ships.map(shotsOf)).size > 1) return { kind: "unnamedShots" };
  const names = ships.map(({ name }) => looseName(name));
  const twin = names.findIndex((name, index) => names.indexOf(name) < index);
  if (twin >= 0) return { kind: "twinNames", first: ships[names.indexOf(names[twin])].name, second: ships[twin].name };
  const covered = ships.reduce((sum, ship) => sum + ship.size, 0);
  const allowed = Math.floor((rules.rows * rules.cols - rules.land.length) / 2);
  return covered > allowed ? { kind: "tooManyCells", covered, allowed } : null;
}

/** Searches for a layout of the ships. On a tight board that takes more time than the front Worker has. */
export function findLayoutFault(rules: Rules): RulesFault | null {
  if (packFleet(rules)) return null;
  const ship = rules.ships.find((each) => new Places(each, rules).length === 0);
  return ship ? { kind: "shipTooLarge", ship } : { kind: "noLayout" };
}

export function describeFault(fault: RulesFault, rules: Rules): string {
  const board = `${rules.rows}×${rules.cols} board${rules.land.length > 0 ? ` with this "land"` : ""}`;
  switch (fault.kind) {
    case "landOffBoard":
      return `"land" has ${fault.cell}, but "rows" and "cols" make a board from ${formatRange(rules)}.`;
    case "unnamedShots":
      return `"sinkings": "unnamed" needs every ship to have the same "shots", or the next salvo's size would tell which sank.`;
    case "twinNames":
      return `The ship names ${quote(fault.first)} and ${quote(fault.second)} match each other. Rename one.`;
    case "tooManyCells":
      return `The ships cover ${fault.covered} cells, and at most ${fault.allowed} fit: half of the water on a ${board}.`;
    case "shipTooLarge":
      return `${fault.ship.name}, of size ${fault.ship.size}, does not fit on a ${board}.`;
    case "noLayout":
      return `No layout was found for these ships on a ${board}. Use fewer or a larger board.`;
    default:
      return CONFLICTS[fault.kind];
  }
}
