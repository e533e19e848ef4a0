import { type Berth, berthOf, canStand, cellNamesOf, clash } from "../../domain/berth.ts";
import { type Cell, formatCell } from "../../domain/cell.ts";
import type { FleetInput } from "../../domain/fleet.ts";
import { randomFleet } from "../../domain/random-fleet.ts";
import type { Rules } from "../../domain/rules.ts";

/** A fleet being arranged. Ships may be in each other's way for a while, which makes tight boards workable. */
export class FleetEditor {
  readonly rules: Rules;
  berths: Berth[] = [];
  selected = 0;
  /** Where a dragged ship is held, counted from its top-left cell. */
  #grip: Cell | undefined;
  /** Whether the press that is under way will count as a tap, having neither picked a ship up nor dragged it. */
  #tapping = false;

  constructor(rules: Rules) {
    this.rules = rules;
    this.shuffle();
  }

  get berth(): Berth {
    return this.berths[this.selected];
  }

  shuffle(): void {
    this.berths = randomFleet(this.rules, Math.random).map(({ cells }) => berthOf(cells));
  }

  rotate(): void {
    const { size, vertical } = this.berth;
    const fits = size <= (vertical ? this.rules.cols : this.rules.rows);
    if (fits && canStand(size, this.rules)) this.moveTo(this.berth, !vertical);
  }

  /** Moves the selected ship as near as the board allows. */
  moveTo({ row, col }: Cell, vertical = this.berth.vertical): void {
    const { size } = this.berth;
    this.berths[this.selected] = {
      row: Math.max(0, Math.min(row, this.rules.rows - (vertical ? size : 1))),
      col: Math.max(0, Math.min(col, this.rules.cols - (vertical ? 1 : size))),
      size,
      vertical,
    };
  }

  /** A tap or Enter: selects a ship, turns the selected one, or moves it to open water. */
  choose(cell: Cell): void {
    const ship = this.#shipAt(cell);
    if (ship === undefined) this.moveTo(cell);
    else if (ship === this.selected) this.rotate();
    else this.selected = ship;
  }

  grab(cell: Cell): void {
    const ship = this.#shipAt(cell);
    this.#tapping = ship === undefined || ship === this.selected;
    this.selected = ship ?? this.selected;
    this.#grip = ship === undefined ? undefined : { row: cell.row - this.berth.row, col: cell.col - this.berth.col };
  }

  /** Whether the ship moved. */
  dragTo({ row, col }: Cell): boolean {
    const from = formatCell(this.berth);
    if (this.#grip) this.moveTo({ row: row - this.#grip.row, col: col - this.#grip.col });
    const moved = from !== formatCell(this.berth);
    this.#tapping &&= !moved;
    return moved;
  }

  release(cell: Cell): void {
    if (this.#tapping) this.choose(cell);
    this.#grip = undefined;
    this.#tapping = false;
  }

  /** The first ship that is in this one's way, or -1. */
  obstacleTo(ship: number): number {
    return this.berths.findIndex((other, index) => index !== ship && clash(this.berths[ship], other, this.rules));
  }

  fleet(): FleetInput {
    return Object.fromEntries(
      this.berths.map((berth, ship) => [
        this.rules.ships[ship].name,
        { at: formatCell(berth), direction: berth.vertical ? "v" : "h" },
      ]),
    );
  }

  #shipAt(cell: Cell): number | undefined {
    return [this.selected, ...this.berths.keys()].find((ship) =>
      cellNamesOf(this.berths[ship]).includes(formatCell(cell)),
    );
  }
}
