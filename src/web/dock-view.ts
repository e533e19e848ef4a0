import { cellNamesOf } from "../domain/berth.ts";
import { type Cell, formatCell } from "../domain/cell.ts";
import { emptyGrid } from "../domain/grid.ts";
import type { Dock } from "./dock.ts";
import { button, h, type Markup } from "./dom.ts";
import { ARROWS, gridView } from "./grid-view.ts";
import type { Session } from "./session.ts";
import { shipArt } from "./ship-art.ts";

/** Where the selected ship lies, or which two are in each other's way. */
export function describeDock(dock: Dock): string {
  const { ships } = dock.rules;
  const stuck = [dock.selected, ...ships.keys()].find((ship) => dock.obstacleTo(ship) >= 0);
  if (stuck !== undefined) return `${ships[stuck].name} is in the way of ${ships[dock.obstacleTo(stuck)].name}.`;
  return `${ships[dock.selected].name} at ${formatCell(dock.berth)}, ${dock.berth.vertical ? "vertical" : "horizontal"}.`;
}

export function dockView(session: Session, dock: Dock): Markup {
  const { rules } = dock;
  const ships = rules.ships.map((ship, index) => ({
    ...ship,
    sunk: false,
    cells: cellNamesOf(dock.berths[index]),
    state: `${index === dock.selected ? "selected" : ""} ${dock.obstacleTo(index) < 0 ? "" : "blocked"}`.trim(),
  }));
  const blocked = ships.some(({ state }) => state.includes("blocked"));
  const cellUnder = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const side = width / rules.cols;
    return { row: Math.floor((clientY - top) / side), col: Math.floor((clientX - left) / side) };
  };
  const rotate = (): void => session.change(() => dock.rotate());
  const handlers = {
    onpointerdown: (event: PointerEvent) => event.button === 0 && session.change(() => dock.grab(cellUnder(event))),
    onpointermove: (event: PointerEvent) => event.buttons && dock.dragTo(cellUnder(event)) && session.change(() => {}),
    // Browsers swallow the click of a tap that comes soon after a drag, so taps are read from here.
    onpointerup: (event: PointerEvent) => session.change(() => dock.release(cellUnder(event))),
    onkeydown: ({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent) => {
      const step = shiftKey && ARROWS[key];
      if (step) session.change(() => dock.moveTo({ row: dock.berth.row + step.row, col: dock.berth.col + step.col }));
      if (/^r$/i.test(key) && !ctrlKey && !metaKey) rotate();
    },
  };
  const onChoose = (cell: Cell, byPointer: boolean): unknown => byPointer || session.change(() => dock.choose(cell));
  const shipButton = ({ name, size }: (typeof ships)[number], index: number): Markup =>
    h(
      "button",
      {
        style: `--size:${size}`,
        "aria-pressed": String(index === dock.selected),
        onclick: () => session.change(() => (dock.selected = index)),
      },
      shipArt(size),
      h("bdi", {}, name),
    );

  return h(
    "div.boards.dock",
    {},
    h("div.scroll", {}, gridView({ label: "Your fleet", grid: emptyGrid(rules), ships, onChoose, handlers })),
    h(
      "div.panel",
      {},
      h(
        "div.actions",
        {},
        button("Ready", () => session.send((seat) => seat.deploy(dock.fleet())), {
          class: "primary",
          disabled: blocked,
        }),
        button("Shuffle", () => session.change(() => dock.shuffle())),
        rules.orientation === "any" && ships.some(({ size }) => size > 1) && button("Rotate", rotate),
      ),
      h("div.roster", {}, ships.map(shipButton)),
      h(
        "p.note",
        {},
        "Drag a ship, or select it and then a cell. Tap it again to turn it. Keys: Enter selects and places, Shift and an arrow moves, R turns.",
      ),
    ),
  );
}
