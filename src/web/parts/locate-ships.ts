// The part that works out more of where ships lie than a view of the game spells out.

import type { Rules, ShipView, Shot } from "../../client/index.ts";
import { wreckCells } from "../../computer/wrecks.ts";
import type { Cell } from "../../domain/board/cell.ts";
import { headOf, placeOf } from "../../domain/fleet/place.ts";

/** Adds each ship's head, and a wreck's cells wherever the shots at the board prove them. */
export function locateShips(
  ships: readonly ShipView[],
  rules: Rules,
  incoming: readonly Shot[],
): (ShipView & { head?: Cell })[] {
  const wrecks = ships.some(({ sunk, cells }) => sunk && !cells) ? wreckCells(rules, incoming) : undefined;
  return ships.map((ship) => {
    const located = { ...ship, cells: ship.cells ?? wrecks?.get(ship.name) ?? null };
    return { ...located, head: headAmong(located, rules) };
  });
}

/** The API gives a ship as its cells, which settle where its head is, if it has one. */
function headAmong({ name, cells }: ShipView, rules: Rules): Cell | undefined {
  const ship = rules.ships.find((each) => each.name === name);
  const place = cells && ship?.shape && placeOf(cells, ship, rules);
  return (place && headOf(place)) ?? undefined;
}
