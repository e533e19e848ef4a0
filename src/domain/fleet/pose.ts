import { type Cell, inReadingOrder } from "../board/cell.ts";
import type { Rules, ShipClass } from "../rules/rules.ts";

/** One way to turn or mirror a ship. Its cells are counted from the top left of the smallest box around them. */
export interface Pose {
  /** The `formOf` the ship. */
  readonly form: string;
  readonly height: number;
  readonly width: number;
  /** In reading order. */
  readonly cells: readonly Cell[];
  /** The cell at which one hit sinks the ship, if it has one. */
  readonly head: Cell | null;
  /**
   * For each `Spacing`, the cells that no other ship may take, as a bit mask for each row. The masks have a border of
   * one cell, so the pose's top left is bit 1 of row 1. Those for spacing 0 are the ship's own cells.
   */
  readonly masks: readonly (readonly number[])[];
}

/** How far ships keep apart: 0 if they may touch, 1 if only their corners may, and 2 if nothing may. */
export type Spacing = 0 | 1 | 2;

export const SHAPE_CELL = "#";
export const SHAPE_HEAD = "@";

export function spacingOf({ touching, touchCorners }: Pick<Rules, "touching" | "touchCorners">): Spacing {
  return touching ? 0 : touchCorners ? 1 : 2;
}

/** Ships of one form can take each other's places. */
export function formOf({ size, shape }: ShipClass): string {
  return shape?.join("/") ?? String(size);
}

/**
 * Every different way that a ship may lie. A straight ship is horizontal first, then vertical, then diagonal.
 * A shaped one is as drawn first, then after each quarter turn, and then the same again in a mirror.
 */
export function posesOf(ship: ShipClass, { orientation, diagonals }: Pick<Rules, "orientation" | "diagonals">): Pose[] {
  const line = (down: number, across: number): Pose =>
    poseFrom(
      formOf(ship),
      Array.from({ length: ship.size }, (_, step) => ({ row: step * down, col: step * across })),
    );
  const poses = ship.shape
    ? turnsOf(drawnPose(ship.shape))
    : [line(0, 1), line(1, 0), ...(diagonals ? [line(1, 1), line(1, -1)] : [])];
  if (orientation === "horizontal") return [poses[0]];
  return poses.filter((pose, index) => poses.findIndex((other) => haveSameCells(pose, other)) === index);
}

export function drawnPose(shape: readonly string[]): Pose {
  const marked = (marks: string): Cell[] =>
    shape.flatMap((line, row) => [...line].flatMap((mark, col) => (marks.includes(mark) ? [{ row, col }] : [])));
  return poseFrom(shape.join("/"), marked(SHAPE_CELL + SHAPE_HEAD), marked(SHAPE_HEAD)[0]);
}

/** The pose in all eight ways, which need not differ. */
export function turnsOf(pose: Pose): Pose[] {
  const poses = [pose];
  for (let index = 1; index < 8; index++) poses.push(index === 4 ? mirrored(pose) : turned(poses[index - 1]));
  return poses;
}

/** After a quarter turn, clockwise. */
export function turned(pose: Pose): Pose {
  return mapCells(pose, ({ row, col }) => ({ row: col, col: -row }));
}

/** With left and right swapped. */
export function mirrored(pose: Pose): Pose {
  return mapCells(pose, ({ row, col }) => ({ row, col: -col }));
}

export function haveSameCells(a: Pose, b: Pose): boolean {
  return a.height === b.height && a.masks[0].every((mask, row) => mask === b.masks[0][row]);
}

function mapCells({ form, cells, head }: Pose, move: (cell: Cell) => Cell): Pose {
  return poseFrom(form, cells.map(move), head && move(head));
}

function poseFrom(form: string, anywhere: readonly Cell[], head?: Cell | null): Pose {
  const top = Math.min(...anywhere.map(({ row }) => row));
  const left = Math.min(...anywhere.map(({ col }) => col));
  const toCorner = ({ row, col }: Cell): Cell => ({ row: (row - top) | 0, col: (col - left) | 0 });
  const cells = inReadingOrder(anywhere.map(toCorner));
  const height = cells[cells.length - 1].row + 1;
  const width = Math.max(...cells.map(({ col }) => col)) + 1;

  const own = Array<number>(height + 2).fill(0);
  for (const { row, col } of cells) own[row + 1] |= 2 << col;
  const widened = own.map((mask) => mask | (mask << 1) | (mask >> 1));
  const withRowsBeside = (beside: readonly number[]): number[] =>
    widened.map((mask, row) => mask | (beside[row - 1] ?? 0) | (beside[row + 1] ?? 0));
  const masks = [own, withRowsBeside(own), withRowsBeside(widened)];
  return { form, height, width, cells, head: head ? toCorner(head) : null, masks };
}
