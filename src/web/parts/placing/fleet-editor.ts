import { type Cell, formatCell } from "../../../domain/board/cell.ts";
import type { FleetInput } from "../../../domain/fleet/fleet.ts";
import { cellNamesOf, cellsOf, clash, type Place, placeOf, waterTest } from "../../../domain/fleet/place.ts";
import { haveSameCells, mirrored, type Pose, posesOf, turned, turnsOf } from "../../../domain/fleet/pose.ts";
import { randomFleet } from "../../../domain/fleet/random-fleet.ts";
import type { Rules } from "../../../domain/rules/rules.ts";
import type { SavedSeat } from "../../element/seat-storage.ts";

/** A fleet being arranged. Ships may be on land or in each other's way for a while, which makes tight boards workable. */
export class FleetEditor {
  readonly rules: Rules;
  /** One for each ship, in the rules' order. */
  places: Place[] = [];
  selected = 0;
  readonly canRotate: boolean;
  /** Some ship has a mirror image that no turn gives. */
  readonly canMirror: boolean;
  readonly #isOnWater: (place: Place) => boolean;
  /** Where a dragged ship is held, counted from the top left of its box. */
  #grip: Cell | undefined;
  /** The cell of a press that will count as a tap, unless it leaves that cell. A press that selects a ship is no tap. */
  #tap: string | undefined;

  /** It starts from the stored arrangement if that is one of these ships on this board, and otherwise from a random one. */
  constructor(rules: Rules, { arranged, layout }: Pick<SavedSeat, "arranged" | "layout"> = {}) {
    this.rules = rules;
    this.#isOnWater = waterTest(rules);
    const poses = rules.ships.map((ship) => posesOf(ship, rules));
    this.canRotate = poses.some(({ length }) => length > 1);
    this.canMirror = rules.ships.some(
      ({ shape }, ship) => shape && poses[ship].some((pose) => !isTurnOf(poses[ship][0], pose)),
    );
    if (!this.#arrange(arranged ?? layout?.map(cellsOfOldLayout) ?? [])) this.shuffle();
  }

  get place(): Place {
    return this.places[this.selected];
  }

  get cells(): string[][] {
    return this.places.map(cellNamesOf);
  }

  fleet(): FleetInput {
    return this.cells.map((cells, ship) => ({ name: this.rules.ships[ship].name, cells }));
  }

  shuffle(): void {
    this.#arrange(randomFleet({ ...this.rules, partialFleet: false }, Math.random).map(({ cells }) => cells));
  }

  /** Takes the next pose that fits on the board: a shape turns clockwise, and a straight ship takes each direction in turn. */
  rotate(): void {
    const ship = this.rules.ships[this.selected];
    const poses = posesOf(ship, this.rules);
    const { pose } = this.place;
    const next = poses.findIndex((each) => haveSameCells(each, pose)) + 1;
    this.#takeFirstFitting(ship.shape ? [turned(pose), turned(turned(pose))] : [...poses.slice(next), ...poses]);
  }

  mirror(): void {
    this.#takeFirstFitting([mirrored(this.place.pose)]);
  }

  /** Moves the top left of the selected ship's box as near as the board allows. */
  moveTo({ row, col }: Cell, pose = this.place.pose): void {
    this.places[this.selected] = {
      row: Math.max(0, Math.min(row, this.rules.rows - pose.height)),
      col: Math.max(0, Math.min(col, this.rules.cols - pose.width)),
      pose,
    };
  }

  /** A tap or Enter: selects a ship, turns the selected one, or moves it to open water. */
  choose(cell: Cell): void {
    const ship = this.#shipAt(cell);
    if (ship !== undefined && ship !== this.selected) {
      this.selected = ship;
      return;
    }
    if (ship !== undefined) this.rotate();
    // A ship that has turned stays under the finger, so that the next tap turns it again.
    const distance = ({ row, col }: Cell): number => Math.hypot(row - cell.row, col - cell.col);
    const cells = cellsOf(this.place);
    const [held] = ship === undefined ? cells : cells.toSorted((a, b) => distance(a) - distance(b));
    this.moveTo({ row: this.place.row + cell.row - held.row, col: this.place.col + cell.col - held.col });
  }

  grab(cell: Cell): void {
    const ship = this.#shipAt(cell);
    this.#tap = ship === undefined || ship === this.selected ? formatCell(cell) : undefined;
    this.selected = ship ?? this.selected;
    this.#grip = ship === undefined ? undefined : { row: cell.row - this.place.row, col: cell.col - this.place.col };
  }

  /** Gives whether the ship moved. */
  dragTo({ row, col }: Cell): boolean {
    const from = formatCell(this.place);
    if (this.#grip) this.moveTo({ row: row - this.#grip.row, col: col - this.#grip.col });
    if (this.#tap !== formatCell({ row, col })) this.#tap = undefined;
    return from !== formatCell(this.place);
  }

  release(cell: Cell): void {
    if (this.#tap === formatCell(cell)) this.choose(cell);
    this.#grip = this.#tap = undefined;
  }

  /** What keeps a ship from staying where it is: the land, or the first ship that is in its way. */
  obstacleTo(ship: number): "land" | number | undefined {
    const place = this.places[ship];
    if (!this.#isOnWater(place)) return "land";
    return [...this.places.keys()].find((other) => other !== ship && clash(place, this.places[other], this.rules));
  }

  /** A ship that cannot stay where it is, the selected one if it is such. */
  firstBlocked(): number | undefined {
    return [this.selected, ...this.places.keys()].find((ship) => this.obstacleTo(ship) !== undefined);
  }

  /** Gives whether these are the cells of this game's ships. A ship that was left on land is still one of them. */
  #arrange(fleet: readonly (readonly string[])[]): boolean {
    const { ships } = this.rules;
    const places = ships.flatMap((ship, index) => placeOf(fleet[index] ?? [], ship, { ...this.rules, land: [] }) ?? []);
    const fits = fleet.length === ships.length && places.length === ships.length;
    if (fits) this.places = places;
    return fits;
  }

  #takeFirstFitting(wanted: readonly Pose[]): void {
    const { rows, cols, ships } = this.rules;
    const allowed = posesOf(ships[this.selected], this.rules);
    const pose = wanted.find(
      (each) => each.height <= rows && each.width <= cols && allowed.some((other) => haveSameCells(each, other)),
    );
    if (pose) this.moveTo(this.place, pose);
  }

  #shipAt(cell: Cell): number | undefined {
    return [this.selected, ...this.places.keys()].find((ship) =>
      cellNamesOf(this.places[ship]).includes(formatCell(cell)),
    );
  }
}

function isTurnOf(drawn: Pose, pose: Pose): boolean {
  return turnsOf(drawn).some((each, index) => index < 4 && haveSameCells(each, pose));
}

function cellsOfOldLayout({ row, col, size, vertical }: NonNullable<SavedSeat["layout"]>[number]): string[] {
  return Array.from({ length: size }, (_, step) =>
    formatCell(vertical ? { row: row + step, col } : { row, col: col + step }),
  );
}
