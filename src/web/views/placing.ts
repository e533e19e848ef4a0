import { cellNamesOf } from "../../domain/berth.ts";
import { type Cell, formatCell } from "../../domain/cell.ts";
import { emptyGrid } from "../../domain/grid.ts";
import type { FleetEditor } from "../element/fleet-editor.ts";
import type { Session } from "../element/session.ts";
import { button, h, type Markup } from "./dom.ts";
import { ARROWS, gridView } from "./grid.ts";
import { shipArt } from "./ship-art.ts";

/** Where the selected ship lies, or which two are in each other's way. */
export function describePlacing(editor: FleetEditor): string {
  const { ships } = editor.rules;
  const stuck = [editor.selected, ...ships.keys()].find((ship) => editor.obstacleTo(ship) >= 0);
  if (stuck !== undefined) return `${ships[stuck].name} is in the way of ${ships[editor.obstacleTo(stuck)].name}.`;
  return `${ships[editor.selected].name} at ${formatCell(editor.berth)}, ${editor.berth.vertical ? "vertical" : "horizontal"}.`;
}

export function placingView(session: Session, editor: FleetEditor): Markup {
  const { rules } = editor;
  const ships = rules.ships.map((ship, index) => ({
    ...ship,
    sunk: false,
    cells: cellNamesOf(editor.berths[index]),
    state: `${index === editor.selected ? "selected" : ""} ${editor.obstacleTo(index) < 0 ? "" : "blocked"}`.trim(),
  }));
  const blocked = ships.some(({ state }) => state.includes("blocked"));
  const cellUnder = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const side = width / rules.cols;
    return { row: Math.floor((clientY - top) / side), col: Math.floor((clientX - left) / side) };
  };
  const rotate = (): void => session.change(() => editor.rotate());
  const handlers = {
    onpointerdown: (event: PointerEvent) => event.button === 0 && session.change(() => editor.grab(cellUnder(event))),
    onpointermove: (event: PointerEvent) =>
      event.buttons && editor.dragTo(cellUnder(event)) && session.change(() => {}),
    // Browsers swallow the click of a tap that comes soon after a drag, so taps are read from here.
    onpointerup: (event: PointerEvent) => session.change(() => editor.release(cellUnder(event))),
    onkeydown: ({ key, shiftKey, ctrlKey, metaKey }: KeyboardEvent) => {
      const step = shiftKey && ARROWS[key];
      if (step)
        session.change(() => editor.moveTo({ row: editor.berth.row + step.row, col: editor.berth.col + step.col }));
      if (/^r$/i.test(key) && !ctrlKey && !metaKey) rotate();
    },
  };
  const onChoose = (cell: Cell, byPointer: boolean): unknown => byPointer || session.change(() => editor.choose(cell));
  const shipButton = ({ name, size }: (typeof ships)[number], index: number): Markup =>
    h(
      "button",
      {
        style: `--size:${size}`,
        "aria-pressed": String(index === editor.selected),
        onclick: () => session.change(() => (editor.selected = index)),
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
        button("Ready", () => session.send((seat) => seat.deploy(editor.fleet())), {
          class: "primary",
          disabled: blocked,
        }),
        button("Shuffle", () => session.change(() => editor.shuffle())),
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
