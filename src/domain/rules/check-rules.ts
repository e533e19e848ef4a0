// Whether rules that are each well formed can be played together.
import { cellAt, formatRange, isOnBoard } from "../board/cell.ts";
import { packFleet } from "../fleet/packing.ts";
import { placesOf } from "../fleet/place.ts";
import { quote } from "../format/text.ts";
import { looseName } from "../input/names.ts";
import type { Rules } from "./rules.ts";

/** Why these rules cannot be played, if they cannot. */
export function faultInRules(rules: Rules): string | null {
  return faultInCombination(rules) ?? faultInShips(rules);
}

/** This is the part of `faultInRules` that needs no search. Each fault names both of its fields. */
export function faultInCombination(rules: Rules): string | null {
  const { turn, salvoSize, sinkings, touching } = rules;
  const hasShots = rules.ships.some(({ shots }) => shots !== undefined);
  const salvoShrinks = turn === "salvo" && salvoSize === null;
  const offBoard = rules.land.find((name) => !isOnBoard(cellAt(name), rules));
  const conflicts: [isBroken: boolean, fault: string][] = [
    [offBoard !== undefined, `"land" has ${offBoard}, but "rows" and "cols" make a board from ${formatRange(rules)}.`],
    [rules.diagonals && rules.orientation !== "any", `"diagonals" needs "orientation": "any".`],
    [rules.diagonals && !touching, `"diagonals" needs "touching": true.`],
    [rules.touchCorners && touching, `"touchCorners" needs "touching": false.`],
    [hasShots && turn !== "salvo", `A ship's "shots" needs "turn": "salvo".`],
    [salvoSize !== null && turn !== "salvo", `"salvoSize" needs "turn": "salvo".`],
    [rules.report === "salvo" && turn !== "salvo", `"report": "salvo" needs "turn": "salvo".`],
    [salvoSize !== null && hasShots, `"salvoSize" and a ship's "shots" both set a salvo's size. Give only one.`],
    [rules.nameOnHit && sinkings !== "named", `"nameOnHit" needs "sinkings": "named".`],
    [
      sinkings === "silent" && salvoShrinks,
      `"sinkings": "silent" needs a "salvoSize" when "turn" is "salvo", or a smaller salvo would tell of a sinking.`,
    ],
    [
      rules.lastRound && salvoShrinks,
      `"lastRound" needs a "salvoSize" when "turn" is "salvo", since a sunken fleet has no shots.`,
    ],
  ];
  return conflicts.find(([isBroken]) => isBroken)?.[1] ?? null;
}

function faultInShips(rules: Rules): string | null {
  const board = `${rules.rows}×${rules.cols} board${rules.land.length > 0 ? ` with this "land"` : ""}`;
  const names = new Map<string, string>();
  for (const { name } of rules.ships) {
    const twin = names.get(looseName(name));
    if (twin !== undefined) return `The ship names ${quote(twin)} and ${quote(name)} match each other. Rename one.`;
    names.set(looseName(name), name);
  }
  const covered = rules.ships.reduce((sum, ship) => sum + ship.size, 0);
  const allowed = Math.floor((rules.rows * rules.cols - rules.land.length) / 2);
  if (covered > allowed)
    return `The ships cover ${covered} cells, and at most ${allowed} fit: half of the water on a ${board}.`;
  const tooLarge = rules.ships.find((ship) => placesOf(ship, rules).length === 0);
  if (tooLarge) return `${tooLarge.name}, of size ${tooLarge.size}, does not fit on a ${board}.`;
  return packFleet(rules) ? null : `No layout was found for these ships on a ${board}. Use fewer or a larger board.`;
}
