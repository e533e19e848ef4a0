// The part for placing ships by hand: by dragging, by tapping, by buttons and by keys.

import type { Cell } from "../../../domain/board/cell.ts";
import { emptyGrid } from "../../../domain/board/grid.ts";
import { cellNamesOf, headOf } from "../../../domain/fleet/place.ts";
import { keepingApart } from "../../../domain/rules/traits.ts";
import { learnsFleets } from "../../../domain/words/describe.ts";
import type { Say } from "../../element/say.ts";
import { savedSeats } from "../../element/seat-storage.ts";
import type { Session } from "../../element/session.ts";
import { button, type Child, h, type Markup, PRIMARY, REPEATS } from "../../views/dom.ts";
import { ARROWS, type DrawnShip, gridView } from "../../views/grid.ts";
import { shipArt, shipOn } from "../../views/ship-art.ts";
import type { Status } from "../../views/status-box.ts";
import { headNotes } from "../variants/cell-notes.ts";
import { FleetEditor } from "./fleet-editor.ts";

export { PLACING_STRINGS as strings } from "../../element/strings.ts";
export { default as styles } from "./placing.css";

interface PlacingView {
  readonly board: Markup;
  readonly buttons: Child[];
  /** A button for each ship, and how to move it. */
  readonly ships: Markup[];
  onkeydown(event: KeyboardEvent): void;
}

/** Makes a change to the fleet, stores it and shows it. */
type Edit = (change?: () => unknown) => void;

const editors = new WeakMap<Session, FleetEditor>();

function editorOf(session: Session): FleetEditor {
  let editor = editors.get(session);
  if (!editor) {
    const { game, saved, source } = session;
    // A fleet that was arranged for a game that never began, as when a search found nobody, is handed on to this one.
    const unplayed =
      saved.arranged || saved.layout
        ? undefined
        : savedSeats(`${source?.shelf}`).find((seat) => seat.over && seat.arranged);
    if (unplayed) session.save({ arranged: undefined }, unplayed.id);
    editor = new FleetEditor(game.rules, unplayed ?? saved);
    editors.set(session, editor);
    session.save({ arranged: editor.cells });
  }
  return editor;
}

export function placingView(session: Session, say: Say): PlacingView {
  const editor = editorOf(session);
  const edit: Edit = (change) =>
    session.change(() => {
      change?.();
      session.save({ arranged: editor.cells });
    });
  const deploy = (): unknown => session.send((seat) => seat.deploy(editor.fleet()));
  return {
    board: boardView(editor, edit, say),
    buttons: [
      button(say("placing.ready"), deploy, { ...PRIMARY, disabled: editor.firstBlocked() !== undefined }),
      button(say("placing.shuffle"), () => edit(() => editor.shuffle()), REPEATS),
      editor.canRotate && button(say("placing.rotate"), () => edit(() => editor.rotate()), REPEATS),
      editor.canMirror && button(say("placing.mirror"), () => edit(() => editor.mirror()), REPEATS),
    ],
    ships: shipPicker(editor, edit, say),
    onkeydown: (event) => pressKey(event, editor, edit),
  };
}

/** `company` is a sentence about the opponent. */
export function statusOf(session: Session, say: Say, company?: string): Status {
  const { game, saved } = session;
  const spacing = keepingApart(game.rules);
  const sentences = [
    company,
    game.previous && learnsFleets(game) && say("rules.remembers"),
    describeSelected(editorOf(session), say),
    spacing && say(spacing === "corners" ? "rules.corners" : "placing.apart"),
  ];
  const isSearching = saved.isSearch && game.status === "waiting";
  return [say(isSearching ? "match.searching" : "placing.headline"), sentences.filter(Boolean).join(" ")];
}

/** Where the selected ship lies, or why some ship cannot stay where it is. */
function describeSelected(editor: FleetEditor, say: Say): string {
  const nameOf = (index: number): string => say.named("ship", editor.rules.ships[index].name);
  const blocked = editor.firstBlocked();
  if (blocked !== undefined) {
    const obstacle = editor.obstacleTo(blocked);
    const ship = nameOf(blocked);
    return typeof obstacle === "number"
      ? say("placing.clash", { ship, other: nameOf(obstacle) })
      : say("placing.land", { ship });
  }
  const { height, width } = editor.place.pose;
  const cells = cellNamesOf(editor.place).map(say.cell);
  const line = height === 1 ? "horizontal" : width === 1 ? "vertical" : "diagonal";
  const slots = { ship: nameOf(editor.selected), at: cells[0], end: cells.at(-1), cells: say.list(cells) };
  return say(`placing.${editor.rules.ships[editor.selected].shape ? "shape" : line}`, slots);
}

function boardView(editor: FleetEditor, edit: Edit, say: Say): Markup {
  const { rules, selected } = editor;
  const drawn = (index: number): DrawnShip => ({
    name: rules.ships[index].name,
    cells: cellNamesOf(editor.places[index]),
    head: headOf(editor.places[index]) ?? undefined,
    states: [
      ...(index === selected ? (["selected"] as const) : []),
      ...(editor.obstacleTo(index) === undefined ? [] : (["blocked"] as const)),
    ],
  });
  // The selected ship comes last, so that it is drawn over any that it overlaps.
  const ships = [...[...rules.ships.keys()].filter((index) => index !== selected), selected].map(drawn);
  const cellUnder = ({ currentTarget, clientX, clientY }: PointerEvent): Cell => {
    const { left, top, width } = (currentTarget as Element).getBoundingClientRect();
    const side = width / rules.cols;
    return { row: Math.floor((clientY - top) / side), col: Math.floor((clientX - left) / side) };
  };
  const gridProps = {
    onpointerdown: (event: PointerEvent) => event.button === 0 && edit(() => editor.grab(cellUnder(event))),
    onpointermove: (event: PointerEvent) => event.buttons && editor.dragTo(cellUnder(event)) && edit(),
    // Browsers swallow the click of a tap that comes soon after a drag, so taps are read from here.
    onpointerup: (event: PointerEvent) => edit(() => editor.release(cellUnder(event))),
  };
  const onChoose = (cell: Cell, byPointer: boolean): unknown => byPointer || edit(() => editor.choose(cell));
  const label = say("board.own");
  const notes = [headNotes(ships, say, [], rules)];
  return h(
    "section.placing",
    {},
    gridView({
      say,
      label,
      grid: emptyGrid(rules),
      land: rules.land,
      ships,
      drawShip: shipOn,
      notes,
      onChoose,
      gridProps,
    }),
  );
}

function shipPicker(editor: FleetEditor, edit: Edit, say: Say): Markup[] {
  const shipButtons = editor.rules.ships.map((ship, index) =>
    h(
      "button",
      { "aria-pressed": String(index === editor.selected), onclick: () => edit(() => (editor.selected = index)) },
      shipArt(ship),
      h("bdi", {}, say.named("ship", ship.name)),
    ),
  );
  const keys = ` ${say("placing.keys")} ${editor.canMirror ? say("placing.mirrorKey") : ""}`;
  return [h("div.roster", {}, shipButtons), h("p.note", {}, say("placing.help"), h("span", {}, keys))];
}

/** The keys work wherever the focus is. On the board a plain arrow moves the focus, and elsewhere the ship. */
function pressKey(event: KeyboardEvent, editor: FleetEditor, edit: Edit): void {
  const { key, code, shiftKey, ctrlKey, metaKey, altKey } = event;
  const { localName } = event.target as Element;
  if (ctrlKey || metaKey || altKey || localName === "input") return;
  const step = (shiftKey || localName === "button") && ARROWS[key];
  if (step) {
    event.preventDefault();
    edit(() => editor.moveTo({ row: editor.place.row + step.row, col: editor.place.col + step.col }));
  }
  // A Russian or Arabic keyboard has no R or M, so there the key in that place stands in.
  const letter = /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : key > "\u0370" && code;
  if (letter === "KeyR") edit(() => editor.rotate());
  if (letter === "KeyM") edit(() => editor.mirror());
}
