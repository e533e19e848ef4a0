import { type Cell, formatCell } from "../../domain/board/cell.ts";
import { type Berth, berthOf, canStand, cellNamesOf, clash } from "../../domain/fleet/berth.ts";
import { drawLayout } from "../../domain/fleet/draw-layout.ts";
import type { FleetInput } from "../../domain/fleet/fleet.ts";
import type { Rules } from "../../domain/rules/rules.ts";

/** Enough for the tightest preset, all but once in many thousands of times. */
const DRAW_STEPS = 200_000;

/** A fleet being arranged. Ships may be in each other's way for a while, which makes tight boards workable. */
export class FleetEditor {
  readonly rules: Rules;
  berths: Berth[];
  selected = 0;
  /** Where a dragged ship is held, counted from its top-left cell. */
  #grip: Cell | undefined;
  /** Where a press began that will count as a tap, until it leaves that cell. One that picks a ship up is none. */
  #tap: string | undefined;

  constructor(rules: Rules, layout?: readonly Berth[]) {
    this.rules = rules;
    this.berths = layout
      ? [...layout]
      : rules.ships.map(({ size }) => ({ row: 0, col: 0, size, vertical: size > rules.cols }));
  }

  get berth(): Berth {
    return this.berths[this.selected];
  }

  /** It is done at once, unless the board is too tight for plain draws. */
  async shuffle(): Promise<void> {
    const { rules } = this;
    const drawn = drawLayout(
      rules.ships.map(({ size }) => size),
      rules,
      Math.random,
      DRAW_STEPS,
    );
    this.berths =
      drawn ?? (await import("./analysis.ts")).randomFleet(rules, Math.random).map(({ cells }) => berthOf(cells));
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
    this.#tap = ship === undefined || ship === this.selected ? formatCell(cell) : undefined;
    this.selected = ship ?? this.selected;
    this.#grip = ship === undefined ? undefined : { row: cell.row - this.berth.row, col: cell.col - this.berth.col };
  }

  /** Whether the ship moved. */
  dragTo({ row, col }: Cell): boolean {
    const from = formatCell(this.berth);
    if (this.#grip) this.moveTo({ row: row - this.#grip.row, col: col - this.#grip.col });
    if (this.#tap !== formatCell({ row, col })) this.#tap = undefined;
    return from !== formatCell(this.berth);
  }

  release(cell: Cell): void {
    if (this.#tap === formatCell(cell)) this.choose(cell);
    this.#grip = this.#tap = undefined;
  }

  /** The first ship that is in this one's way, or -1. */
  obstacleTo(ship: number): number {
    return this.berths.findIndex((other, index) => index !== ship && clash(this.berths[ship], other, this.rules));
  }

  fleet(): FleetInput {
    return this.berths.map((berth, ship) => ({ name: this.rules.ships[ship].name, cells: cellNamesOf(berth) }));
  }

  #shipAt(cell: Cell): number | undefined {
    return [this.selected, ...this.berths.keys()].find((ship) =>
      cellNamesOf(this.berths[ship]).includes(formatCell(cell)),
    );
  }
}
