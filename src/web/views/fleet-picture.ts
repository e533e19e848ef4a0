import type { Rules } from "../../client/index.ts";
import { h, type Markup } from "./dom.ts";
import { asDrawn, picture, shipOn, UNITS } from "./ship-art.ts";

/** Every ship of the rules, in rows, as one wide picture. */
export function fleetPicture({ ships }: Pick<Rules, "ships">): Markup {
  const gap = 0.4;
  const boxes = ships.map((ship) => ({
    ...asDrawn(ship),
    width: (ship.shape?.[0].length ?? ship.size) + gap,
    height: (ship.shape?.length ?? 1) + gap / 2,
  }));
  const area = boxes.reduce((sum, { width, height }) => sum + width * height, 0);
  const longestRow = Math.max(11, Math.sqrt(area * 6), ...boxes.map(({ width }) => width));
  let [top, left, bottom, right] = [0, 0, 0, 0];
  const drawings = boxes.map(({ cells, head, width, height }) => {
    if (left + width > longestRow) [top, left] = [bottom, 0];
    const drawing = h("g", { transform: `translate(${left * UNITS} ${top * UNITS})` }, shipOn(cells, head));
    left += width;
    [bottom, right] = [Math.max(bottom, top + height), Math.max(right, left)];
    return drawing;
  });
  return picture(bottom - gap / 2, right - gap, drawings);
}
