// The domain's list of places, with each cell as one number, counted row by row, so that it can index an array.
import { type Cell, cellAt, type Size, surroundings } from "../../domain/board/cell.ts";
import { type Place, Places } from "../../domain/fleet/place.ts";
import { formOf, type Pose } from "../../domain/fleet/pose.ts";
import type { Rules, ShipClass } from "../../domain/rules/rules.ts";
import { kept } from "./kept.ts";

const INLAND = 0;
const END_ON_EDGE = 1;
export const ALONG_EDGE = 2;

/** How a place meets the edge of the board. */
export type EdgeContact = typeof INLAND | typeof END_ON_EDGE | typeof ALONG_EDGE;

export const NO_HEAD = -1;

type Waters = Pick<Rules, "rows" | "cols" | "touchCorners">;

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
      const { rows, cols, touchCorners } = this.#waters;
      const masks = this.pose.masks[touchCorners ? 1 : 2];
      const around: number[] = [];
      for (let line = 0, row = this.row - 1; line < masks.length && row < rows; line++, row++) {
        let bits = row < 0 ? 0 : ((masks[line] << this.col) >> 1) & ((1 << cols) - 1);
        for (; bits !== 0; bits &= bits - 1) around.push(row * cols + 31 - Math.clz32(bits & -bits));
      }
      this.#around = around;
    }
    return this.#around;
  }
}

/** The places of every ship of one form. Each is numbered when it is first needed, since a large board has thousands. */
export class PlaceList {
  readonly #places: Places;
  readonly #waters: Waters;
  readonly #numbered = new Map<number, NumberedPlace>();
  readonly #through = new Map<number, readonly NumberedPlace[]>();
  #all: readonly NumberedPlace[] | undefined;

  constructor(places: Places, { rows, cols, touchCorners }: Waters) {
    this.#places = places;
    this.#waters = { rows, cols, touchCorners };
  }

  get length(): number {
    return this.#places.length;
  }

  get all(): readonly NumberedPlace[] {
    if (!this.#all) {
      const all: NumberedPlace[] = [];
      for (let index = 0; index < this.length; index++) all.push(this.#numbered.get(index) ?? this.#number(index));
      this.#all = all;
    }
    return this.#all;
  }

  /** The places that cover one cell. */
  through(cell: number): readonly NumberedPlace[] {
    let found = this.#through.get(cell);
    if (!found) {
      const target = numberedCell(cell, this.#waters);
      const indexes = this.#places.poses.flatMap((pose) =>
        pose.cells.map(({ row, col }) => this.#places.indexOf({ row: target.row - row, col: target.col - col, pose })),
      );
      found = indexes.filter((index) => index >= 0).map((index) => this.at(index));
      this.#through.set(cell, found);
    }
    return found;
  }

  at(index: number): NumberedPlace {
    const place = this.#all?.[index] ?? this.#numbered.get(index) ?? this.#number(index);
    if (!this.#all) this.#numbered.set(index, place);
    return place;
  }

  #number(index: number): NumberedPlace {
    return new NumberedPlace(this.#places.at(index), index, this.#waters);
  }
}

export function placeListOf(ship: ShipClass, rules: Rules): PlaceList {
  return kept(rules, formOf(ship), () => new PlaceList(new Places(ship, rules), rules));
}

/** One ship for each of the fleet's forms. */
export function formsOf(rules: Rules): readonly ShipClass[] {
  return kept(rules, "forms", () => [...new Map(rules.ships.map((ship) => [formOf(ship), ship])).values()]);
}
