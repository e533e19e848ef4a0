import type { Cell } from "../board/cell.ts";
import { drawnPose, haveSameCells, type Pose, SHAPE_HEAD, turnsOf } from "../fleet/pose.ts";
import { isWithin } from "../input/guards.ts";
import { MAX_SHAPE_CELLS, MAX_SIDE, MIN_SHAPE_CELLS } from "./rules.ts";

export function isDrawing(input: unknown): input is string[] {
  return Array.isArray(input) && input.every((line) => typeof line === "string" && /^[#.@]+$/.test(line));
}

export function countCells(shape: readonly string[]): number {
  return shape.join("").replaceAll(".", "").length;
}

/** Each is worded to follow the field's name. */
const SHAPE_FAULTS = {
  cells: `must have ${MIN_SHAPE_CELLS} to ${MAX_SHAPE_CELLS} cells`,
  ragged: "must have rows of one length",
  wide: `must have at most ${MAX_SIDE} rows and columns`,
  heads: `must have at most one head, "${SHAPE_HEAD}"`,
  joined: "must have its cells joined by edges or corners",
  hiddenHead: "must show by its cells where its head is, but turned or mirrored it has the head elsewhere",
};

export type ShapeFault = keyof typeof SHAPE_FAULTS;

export function findShapeFault(shape: readonly string[]): ShapeFault | null {
  if (!isWithin(countCells(shape), MIN_SHAPE_CELLS, MAX_SHAPE_CELLS)) return "cells";
  if (shape.some(({ length }) => length !== shape[0].length)) return "ragged";
  if (Math.max(shape.length, shape[0].length) > MAX_SIDE) return "wide";
  if (shape.join("").split(SHAPE_HEAD).length > 2) return "heads";
  const pose = drawnPose(shape);
  if (!isJoined(pose.cells, "corners")) return "joined";
  // A fleet is stored and committed to as cells alone, so they have to settle where the head is.
  const movesHead = (other: Pose): boolean => other.head?.row !== pose.head?.row || other.head?.col !== pose.head?.col;
  return pose.head && turnsOf(pose).some((other) => haveSameCells(pose, other) && movesHead(other))
    ? "hiddenHead"
    : null;
}

export function faultInShape(shape: readonly string[]): string | null {
  const fault = findShapeFault(shape);
  return fault && SHAPE_FAULTS[fault];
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
