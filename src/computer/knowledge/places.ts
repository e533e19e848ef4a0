// The domain's list of places, with each cell as one number, counted row by row, so that it can index an array.
import { type Cell, cellAt, type Size, surroundings } from "../../domain/board/cell.ts";
import { type Place, placesOf } from "../../domain/fleet/place.ts";
import { type Pose, SHAPE_HEAD } from "../../domain/fleet/pose.ts";
import type { Rules, ShipClass } from "../../domain/rules/rules.ts";

const INLAND = 0;
const END_ON_EDGE = 1;
export const ALONG_EDGE = 2;

/** How a place meets the edge of the board. */
export type EdgeContact = typeof INLAND | typeof END_ON_EDGE | typeof ALONG_EDGE;

export const NO_HEAD = -1;

type Waters = Pick<Rules, "rows" | "cols" | "touchCorners">;

export function hasHead({ shape }: ShipClass): boolean {
  return shape?.some((line) => line.includes(SHAPE_HEAD)) ?? false;
}

export function cellNumber(name: string, { cols }: Size): number {
  const { row, col } = cellAt(name);
  return row * cols + col;
}

export function numberedCell(cell: number, { cols }: Size): Cell {
  return { row: Math.floor(cell / cols), col: cell % cols };
}

const neighbourLists = new Map<number, (readonly number[])[]>();

/** A cell and those that touch it. Corners do not count where the rules let ships meet there. */
export function cellsTouching(cell: number, waters: Waters): readonly number[] {
  const { rows, cols, touchCorners } = waters;
  const board = (rows * 32 + cols) * (touchCorners ? -1 : 1);
  let lists = neighbourLists.get(board);
  if (!lists) {
    if (neighbourLists.size >= 16) neighbourLists.clear();
    lists = new Array(rows * cols);
    neighbourLists.set(board, lists);
  }
  lists[cell] ??= surroundings(numberedCell(cell, waters), waters, !touchCorners).map(
    ({ row, col }) => row * cols + col,
  );
  return lists[cell];
}

export function edgeContactOf({ row, col, pose: { height, width } }: Place, { rows, cols }: Size): EdgeContact {
  const atTopOrBottom = row === 0 || row + height === rows;
  const atSide = col === 0 || col + width === cols;
  if ((atSide && height >= width) || (atTopOrBottom && width >= height)) return ALONG_EDGE;
  return atSide || atTopOrBottom ? END_ON_EDGE : INLAND;
}

export class NumberedPlace implements Place {
  readonly row: number;
  readonly col: number;
  readonly pose: Pose;
  /** Its position in the domain's list for its ship. */
  readonly index: number;
  /** In rising order. */
  readonly cells: readonly number[];
  readonly head: number;
  readonly edge: EdgeContact;
  readonly #waters: Waters;
  #around: readonly number[] | undefined;

  constructor(place: Place, index: number, waters: Waters) {
    const { row, col, pose } = place;
    const numberOf = (offset: Cell): number => (row + offset.row) * waters.cols + col + offset.col;
    this.row = row;
    this.col = col;
    this.pose = pose;
    this.index = index;
    this.cells = pose.cells.map(numberOf);
    this.head = pose.head ? numberOf(pose.head) : NO_HEAD;
    this.edge = edgeContactOf(place, waters);
    this.#waters = waters;
  }

  /** Its own cells and those that touch them. */
  get around(): readonly number[] {
    if (!this.#around) {
      const around = new Set<number>();
      for (const cell of this.cells) for (const other of cellsTouching(cell, this.#waters)) around.add(other);
      this.#around = [...around];
    }
    return this.#around;
  }
}

/** The places of every ship of one form. Each is numbered when it is first needed, since a large board has thousands. */
export class PlaceList {
  readonly #places: readonly Place[];
  readonly #waters: Waters;
  readonly #numbered: NumberedPlace[];
  readonly #through: (readonly NumberedPlace[])[];
  #all: readonly NumberedPlace[] | undefined;

  constructor(places: readonly Place[], { rows, cols, touchCorners }: Waters) {
    this.#places = places;
    this.#waters = { rows, cols, touchCorners };
    this.#numbered = new Array(places.length);
    this.#through = new Array(rows * cols);
  }

  get length(): number {
    return this.#places.length;
  }

  get all(): readonly NumberedPlace[] {
    this.#all ??= this.#places.map((_, index) => this.#at(index));
    return this.#all;
  }

  /** The places that cover one cell. */
  through(cell: number): readonly NumberedPlace[] {
    if (!this.#through[cell]) {
      const target = numberedCell(cell, this.#waters);
      const found: NumberedPlace[] = [];
      for (let index = 0; index < this.#places.length; index++) {
        const { row, col, pose } = this.#places[index];
        const down = target.row - row;
        const isInBox = down >= 0 && down < pose.height && target.col >= col;
        if (isInBox && pose.masks[0][down + 1] & (2 << (target.col - col))) found.push(this.#at(index));
      }
      this.#through[cell] = found;
    }
    return this.#through[cell];
  }

  #at(index: number): NumberedPlace {
    this.#numbered[index] ??= new NumberedPlace(this.#places[index], index, this.#waters);
    return this.#numbered[index];
  }
}

/** A list is kept for as long as the domain keeps its own. What touches a place depends on `touchCorners`. */
const placeLists = new WeakMap<readonly Place[], PlaceList[]>();

export function placeListOf(ship: ShipClass, rules: Rules): PlaceList {
  const places = placesOf(ship, rules);
  const lists = placeLists.get(places) ?? [];
  if (lists.length === 0) placeLists.set(places, lists);
  const corners = rules.touchCorners ? 1 : 0;
  lists[corners] ??= new PlaceList(places, rules);
  return lists[corners];
}
