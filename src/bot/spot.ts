// To be removed once its importers have moved to `edgeContactOf`.
import type { Size } from "../domain/board/cell.ts";
import type { Berth } from "../domain/fleet/berth.ts";

const INLAND = 0;
const END_ON_EDGE = 1;
export const ALONG_EDGE = 2;

export function shoreOf({ row, col, size, vertical }: Berth, { rows, cols }: Size): number {
  const atTopOrBottom = row === 0 || row + (vertical ? size : 1) === rows;
  const atSide = col === 0 || col + (vertical ? 1 : size) === cols;
  if (vertical ? atSide : atTopOrBottom) return ALONG_EDGE;
  return atSide || atTopOrBottom ? (size === 1 ? ALONG_EDGE : END_ON_EDGE) : INLAND;
}
