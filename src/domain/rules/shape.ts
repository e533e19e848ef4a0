import type { Cell } from "../board/cell.ts";
import { drawnPose, haveSameCells, SHAPE_HEAD, turnsOf } from "../fleet/pose.ts";
import { isWithin } from "../input/guards.ts";
import { MAX_SHAPE_CELLS, MAX_SIDE, MIN_SHAPE_CELLS } from "./rules.ts";

export function isDrawing(input: unknown): input is string[] {
  return Array.isArray(input) && input.every((line) => typeof line === "string" && /^[#.@]+$/.test(line));
}

export function countCells(shape: readonly string[]): number {
  return shape.join("").replaceAll(".", "").length;
}

/** What is wrong with a ship's drawing, worded to follow the field's name. */
export function faultInShape(shape: readonly string[]): string | null {
  if (!isWithin(countCells(shape), MIN_SHAPE_CELLS, MAX_SHAPE_CELLS))
    return `must have ${MIN_SHAPE_CELLS} to ${MAX_SHAPE_CELLS} cells`;
  if (shape.some(({ length }) => length !== shape[0].length)) return "must have rows of one length";
  if (Math.max(shape.length, shape[0].length) > MAX_SIDE) return `must have at most ${MAX_SIDE} rows and columns`;
  if (shape.join("").split(SHAPE_HEAD).length > 2) return `must have at most one head, "${SHAPE_HEAD}"`;
  const pose = drawnPose(shape);
  if (!isJoined(pose.cells, "corners")) return "must have its cells joined by edges or corners";
  // A fleet is stored and committed to as cells alone, so they have to settle where the head is.
  const hidesHead = turnsOf(pose).some(
    (other) => haveSameCells(pose, other) && (other.head?.row !== pose.head?.row || other.head?.col !== pose.head?.col),
  );
  return hidesHead
    ? "must show by its cells where its head is, but turned or mirrored it has the head elsewhere"
    : null;
}

/** Whether every cell can be reached from every other by steps across edges, or across corners too. */
export function isJoined(cells: readonly Cell[], by: "edges" | "corners"): boolean {
  const reached = new Set([cells[0]]);
  for (const from of reached) {
    for (const to of cells) {
      const [down, across] = [Math.abs(from.row - to.row), Math.abs(from.col - to.col)];
      if ((by === "edges" ? down + across : Math.max(down, across)) === 1) reached.add(to);
    }
  }
  return reached.size === cells.length;
}
