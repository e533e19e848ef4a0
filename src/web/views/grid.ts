import { type Cell, cellAt, formatCell } from "../../domain/board/cell.ts";
import type { Grid } from "../../domain/board/grid.ts";
import type { Say } from "../element/say.ts";
import { h, type Markup } from "./dom.ts";
import { picture, straightShipOn } from "./straight-ship.ts";

export interface DrawnShip {
  readonly name: string;
  /** `null` while the viewer does not know where it lies. */
  readonly cells: readonly string[] | null;
  readonly head?: Cell;
  /** Each is a class, and a word that screen readers hear. */
  readonly states: readonly ("sunk" | "selected" | "blocked")[];
}

/** What a part adds to a cell, such as its odds or its salvo's number. */
export interface CellNote {
  readonly text?: string;
  readonly classes?: readonly (string | false | undefined)[];
  /** For screen readers. */
  readonly words?: readonly (string | false | undefined)[];
  readonly props?: Markup["props"];
}

/** `isMarked` says that the cell is land, or that something is known of it. */
export type CellNotes = (at: string, isMarked: boolean) => CellNote | false | undefined;

export interface GridOptions {
  readonly say: Say;
  readonly label: string;
  readonly grid: Grid;
  readonly land: readonly string[];
  readonly ships: readonly DrawnShip[];
  readonly last?: readonly string[];
  readonly notes?: readonly (CellNotes | undefined)[];
  /** Without this, every ship is taken to be straight. */
  readonly drawShip?: (cells: readonly Cell[], head?: Cell) => Markup;
  readonly onChoose?: (cell: Cell, byPointer: boolean) => unknown;
  /** More for the grid's own element. */
  readonly gridProps?: Markup["props"];
}

const MARKS: Readonly<Record<string, "hit" | "miss" | "clear" | "unknown" | undefined>> = {
  X: "hit",
  "-": "miss",
  ".": "clear",
  "?": "unknown",
};

export const ARROWS: Readonly<Record<string, Cell | undefined>> = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/** One board: an ARIA grid over the drawings of its ships. Where ships overlap, a cell speaks for the last. */
export function gridView(options: GridOptions): Markup {
  const { say, label, grid, land, ships, last, notes = [], drawShip = straightShipOn, onChoose, gridProps } = options;
  const shipAt = new Map(ships.flatMap((ship) => (ship.cells ?? []).map((cell) => [cell, ship])));

  const cellView = (symbol: string, cell: Cell): Markup => {
    const name = formatCell(cell);
    const ship = shipAt.get(name);
    const mark = land.includes(name) ? "land" : MARKS[symbol];
    const added = notes.flatMap((noteOn) => noteOn?.(name, Boolean(mark)) || []);
    const isLast = last?.includes(name);
    const words = [
      say.cell(name),
      (mark || !ship) && say(`cell.${mark ?? "untried"}`),
      ship && say.named("ship", ship.name),
      ...(ship?.states ?? []).map((state) => say(`cell.${state}`)),
      ...added.flatMap((note) => note.words),
    ];
    const classes = [mark ?? "open", ship && "manned", isLast && "last", ...added.flatMap((note) => note.classes)];
    const props = {
      role: "gridcell",
      // The tab stop starts here and then follows the focus. Renders leave it alone, as this value never changes.
      tabindex: cell.row + cell.col === 0 ? 0 : -1,
      class: classes.filter(Boolean).join(" "),
      "aria-label": words.filter(Boolean).join(", "),
      "aria-current": isLast,
      onclick: ({ detail }: MouseEvent) => onChoose?.(cell, detail > 0),
      onfocus: moveTabStop,
      onkeydown: (event: KeyboardEvent) => navigate(event, cell),
    };
    return h("div", Object.assign(props, ...added.map((note) => note.props)), added.find(({ text }) => text)?.text);
  };

  const labels = (tag: string, texts: readonly string[]): Markup =>
    h(
      tag,
      { "aria-hidden": true },
      texts.map((text) => h("span", {}, text)),
    );
  const rows = grid.map((line, row) =>
    h(
      "div",
      { role: "row" },
      [...line].map((symbol, col) => cellView(symbol, { row, col })),
    ),
  );
  const drawings = ships.map(
    ({ cells, head, states }) =>
      cells && h("g", { class: `ship ${states.join(" ")}` }, drawShip(cells.map(cellAt), head)),
  );
  const chart = h(
    "div.chart",
    { style: `--rows:${grid.length};--cols:${grid[0].length}` },
    labels(
      "div.letters",
      [...grid[0]].map((_, col) => say("columns")[col]),
    ),
    labels(
      "div.numbers",
      grid.map((_, row) => String(row + 1)),
    ),
    h("div.sea", { part: "board" }, picture(grid.length, grid[0].length, drawings)),
    h(
      "div",
      {
        role: "grid",
        "aria-label": label,
        "aria-readonly": !onChoose,
        ...gridProps,
      },
      rows,
    ),
  );
  return h("div.scroll", {}, chart);
}

function moveTabStop({ target }: FocusEvent): void {
  const cell = target as HTMLElement;
  cell.closest("[role=grid]")?.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  cell.tabIndex = 0;
}

function navigate(event: KeyboardEvent, { row, col }: Cell): void {
  const { key, ctrlKey } = event;
  const cell = event.target as HTMLElement;
  const far = 26;
  const jumps: typeof ARROWS = {
    Home: { row: ctrlKey ? -far : 0, col: -far },
    End: { row: ctrlKey ? far : 0, col: far },
  };
  const step = ARROWS[key] ?? jumps[key];
  if (event.altKey || !(step || key === "Enter" || key === " ")) return;
  event.preventDefault();
  const nearest = (parent: Element | null, index: number): HTMLElement =>
    parent?.children[Math.max(0, Math.min(index, parent.children.length - 1))] as HTMLElement;
  if (step) nearest(nearest(cell.closest("[role=grid]"), row + step.row), col + step.col).focus();
  else cell.click();
}
