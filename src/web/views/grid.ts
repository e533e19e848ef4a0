import type { HintReply } from "../../client/index.ts";
import { type Cell, cellAt, columnLetter, formatCell } from "../../domain/board/cell.ts";
import type { Grid } from "../../domain/board/grid.ts";
import type { Say } from "../element/say.ts";
import { h, type Markup } from "./dom.ts";
import { picture, shipOn } from "./ship-art.ts";

export interface DrawnShip {
  readonly name: string;
  /** `null` while the viewer does not know where it lies. */
  readonly cells: readonly string[] | null;
  readonly head?: Cell;
  /** Each is a class, and a word that screen readers hear. */
  readonly states: readonly ("sunk" | "selected" | "blocked")[];
}

/** What the notepad adds to a cell. */
export interface CellNote {
  readonly text: string;
  readonly classes: string;
  readonly words: readonly string[];
  /** Called in place of `onChoose`. */
  readonly onChoose?: () => unknown;
}

export interface GridOptions {
  readonly say: Say;
  readonly label: string;
  readonly grid: Grid;
  readonly land: readonly string[];
  readonly ships: readonly DrawnShip[];
  readonly last?: readonly string[];
  readonly picked?: readonly string[];
  readonly hint?: HintReply;
  readonly notes?: ReadonlyMap<string, CellNote>;
  readonly onChoose?: (cell: Cell, byPointer: boolean) => unknown;
  readonly handlers?: Markup["props"];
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
  const { say, label, grid, land, ships, last, picked, hint, notes, onChoose, handlers } = options;
  const shipAt = new Map(ships.flatMap((ship) => (ship.cells ?? []).map((cell) => [cell, ship])));
  const topOdds = Math.max(...(hint?.odds.flat() ?? [])) || 1;

  const cellView = (symbol: string, cell: Cell): Markup => {
    const name = formatCell(cell);
    const ship = shipAt.get(name);
    const note = notes?.get(name);
    const mark = land.includes(name) ? "land" : MARKS[symbol];
    const odds = mark ? undefined : hint?.odds[cell.row][cell.col];
    const percent = odds !== undefined && String(Math.round(odds * 100));
    const [isLast, isBest] = [last?.includes(name), hint?.at === name];
    const words = [
      name,
      (mark || !ship) && say(`cell.${mark ?? "untried"}`),
      ship && say.named("ship", ship.name),
      ship?.head && formatCell(ship.head) === name && say("cell.head"),
      ...(ship?.states ?? []).map((state) => say(`cell.${state}`)),
      ...(note?.words ?? []),
      percent && `${percent}%`,
      isBest && say("cell.suggested"),
    ];
    const props = {
      role: "gridcell",
      // The tab stop starts here and then follows the focus. Renders leave it alone, as this value never changes.
      tabindex: cell.row + cell.col === 0 ? 0 : -1,
      class: [mark ?? "open", ship && "manned", percent && "rated", isLast && "last", isBest && "best", note?.classes]
        .filter(Boolean)
        .join(" "),
      style: odds === undefined ? "" : `--heat:${odds / topOdds}`,
      "aria-label": words.filter(Boolean).join(", "),
      "aria-current": isLast,
      "aria-selected": picked && String(picked.includes(name)),
      "data-repeats": note?.onChoose && true,
      onclick: ({ detail }: MouseEvent) => (note?.onChoose ?? onChoose)?.(cell, detail > 0),
      onfocus: moveTabStop,
      onkeydown: (event: KeyboardEvent) => navigate(event, cell),
    };
    return h("div", props, percent || note?.text);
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
    ({ cells, head, states }) => cells && shipOn(cells.map(cellAt), head, `ship ${states.join(" ")}`),
  );
  const chart = h(
    "div.chart",
    { style: `--rows:${grid.length};--cols:${grid[0].length}` },
    labels(
      "div.letters",
      [...grid[0]].map((_, col) => columnLetter(col)),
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
        "aria-multiselectable": picked && true,
        "aria-readonly": !onChoose,
        ...handlers,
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
