import { type Cell, formatCell } from "../../domain/board/cell.ts";
import { emptyGrid } from "../../domain/board/grid.ts";
import { cellNamesOf } from "../../domain/fleet/berth.ts";
import type { FleetEditor } from "../element/fleet-editor.ts";
import type { Session } from "../element/session.ts";
import { button, type Child, h, type Markup, PRIMARY, REPEATS } from "./dom.ts";
import { ARROWS, gridView } from "./grid.ts";
import { shipArt } from "./ship-art.ts";

/** Where the selected ship lies, or which two are in each other's way. */
export function describePlacing(editor: FleetEditor): string {
  const { ships, touching } = editor.rules;
  const stuck = [editor.selected, ...ships.keys()].find((ship) => editor.obstacleTo(ship) >= 0);
  const state =
    stuck === undefined
      ? `${ships[editor.selected].name} at ${formatCell(editor.berth)}, ${editor.berth.vertical ? "vertical" : "horizontal"}.`
      : `${ships[stuck].name} is in the way of ${ships[editor.obstacleTo(stuck)].name}.`;
  return touching ? state : `${state} Ships may not touch, even at a corner.`;
}

export function placingBoard(session: Session, editor: FleetEditor): Markup {
  const { rules } = editor;
  const ships = rules.ships.map((ship, index) => ({
    ...ship,
    sunk: false,
    cells: cellNamesOf(editor.berths[index]),
    state: `${index === editor.selected ? "selected" : ""} ${editor.obstacleTo(index) < 0 ? "" : "blocked"}`.trim(),
  }));
  const cellUnder = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const side = width / rules.cols;
    return { row: Math.floor((clientY - top) / side), col: Math.floor((clientX - left) / side) };
  };
  const handlers = {
    onpointerdown: (event: PointerEvent) => event.button === 0 && session.change(() => editor.grab(cellUnder(event))),
    onpointermove: (event: PointerEvent) =>
      event.buttons && editor.dragTo(cellUnder(event)) && session.change(() => {}),
    // Browsers swallow the click of a tap that comes soon after a drag, so taps are read from here.
    onpointerup: (event: PointerEvent) => session.change(() => editor.release(cellUnder(event))),
  };
  const onChoose = (cell: Cell, byPointer: boolean): unknown => byPointer || session.change(() => editor.choose(cell));
  return h("section.placing", {}, gridView({ label: "Your fleet", grid: emptyGrid(rules), ships, onChoose, handlers }));
}

export function placingButtons(session: Session, editor: FleetEditor): Child[] {
  const { ships, orientation } = editor.rules;
  return [
    button("Ready", () => session.send((seat) => seat.deploy(editor.fleet())), {
      ...PRIMARY,
      disabled: ships.some((_, ship) => editor.obstacleTo(ship) >= 0),
    }),
    button("Shuffle", () => session.shuffle(), REPEATS),
    orientation === "any" &&
      ships.some(({ size }) => size > 1) &&
      button("Rotate", () => session.change(() => editor.rotate()), REPEATS),
  ];
}

export function shipPicker(session: Session, editor: FleetEditor): Markup[] {
  const { ships } = editor.rules;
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
  return [
    h("div.roster", {}, ships.map(shipButton)),
    h(
      "p.note",
      {},
      "Drag a ship, or pick it and then a cell. Tap it again to turn it.",
      h("span", {}, " Keys: Enter picks and places, Shift and an arrow moves, R turns."),
    ),
  ];
}

/** They work wherever the focus is. On the board a plain arrow moves the focus, and elsewhere the ship. */
export function placingKeys(session: Session, editor: FleetEditor): (event: KeyboardEvent) => void {
  return (event) => {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const { localName } = event.target as Element;
    if (ctrlKey || metaKey || altKey || localName === "input") return;
    const step = (shiftKey || localName === "button") && ARROWS[key];
    if (step) {
      event.preventDefault();
      session.change(() => editor.moveTo({ row: editor.berth.row + step.row, col: editor.berth.col + step.col }));
    }
    if (/^r$/i.test(key)) session.change(() => editor.rotate());
  };
}
