import type { HintReply, ShipView } from "../../client/index.ts";
import { type Cell, columnLetter, formatCell } from "../../domain/board/cell.ts";
import type { Grid } from "../../domain/board/grid.ts";
import { berthOf } from "../../domain/fleet/berth.ts";
import { h, type Markup } from "./dom.ts";
import { shipArt } from "./ship-art.ts";

export interface DrawnShip extends ShipView {
  /** Extra classes, which screen readers hear too. */
  readonly state?: string;
}

export interface GridOptions {
  readonly label: string;
  readonly grid: Grid;
  readonly ships: readonly DrawnShip[];
  readonly last?: readonly string[];
  readonly picked?: readonly string[];
  readonly hint?: HintReply;
  readonly onChoose?: (cell: Cell, byPointer: boolean) => unknown;
  readonly handlers?: Markup["props"];
}

const MARKS: Readonly<Record<string, string>> = { X: "hit", "-": "miss", ".": "clear" };

export const ARROWS: Readonly<Record<string, Cell | undefined>> = {
  ArrowUp: { row: -1, col: 0 },
  ArrowDown: { row: 1, col: 0 },
  ArrowLeft: { row: 0, col: -1 },
  ArrowRight: { row: 0, col: 1 },
};

/** One board: an ARIA grid over the drawings of its ships. */
export function gridView({ label, grid, ships, last, picked, hint, onChoose, handlers }: GridOptions): Markup {
  // Where ships overlap while being placed, a cell speaks for the one in hand.
  const inHand = ships.filter(({ state }) => state?.includes("selected"));
  const shipAt = new Map([...ships, ...inHand].flatMap((ship) => (ship.cells ?? []).map((cell) => [cell, ship])));
  const topOdds = Math.max(...(hint?.odds.flat() ?? [])) || 1;

  const cellView = (symbol: string, cell: Cell): Markup => {
    const name = formatCell(cell);
    const ship = shipAt.get(name);
    const mark = MARKS[symbol];
    const odds = mark ? undefined : hint?.odds[cell.row][cell.col];
    const percent = odds !== undefined && String(Math.round(odds * 100));
    const [isLast, isBest] = [last?.includes(name), hint?.at === name];
    const words = [
      name,
      mark ?? (!ship && "untried"),
      ship?.name,
      ship?.sunk && "sunk",
      ship?.state,
      percent && `${percent}%`,
      isBest && "suggested",
    ];
    const props = {
      role: "gridcell",
      // The tab stop starts here and then follows the focus. Renders leave it alone, as this value never changes.
      tabindex: cell.row + cell.col === 0 ? 0 : -1,
      class: [mark ?? "open", ship && "manned", percent && "rated", isLast && "last", isBest && "best"]
        .filter(Boolean)
        .join(" "),
      style: odds === undefined ? "" : `--heat:${odds / topOdds}`,
      "aria-label": words.filter(Boolean).join(", "),
      "aria-current": isLast,
      "aria-selected": picked && String(picked.includes(name)),
      onclick: ({ detail }: MouseEvent) => onChoose?.(cell, detail > 0),
      onfocus: moveTabStop,
      onkeydown: (event: KeyboardEvent) => navigate(event, cell),
    };
    return h("div", props, percent);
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
    h("div.sea", { part: "board" }, ships.map(shipView)),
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

function shipView({ cells, sunk, state = "" }: DrawnShip): Markup | null {
  if (!cells) return null;
  const { row, col, size, vertical } = berthOf(cells);
  const style = `--row:${row};--col:${col};--size:${size};--turn:${vertical ? 90 : 0}deg`;
  return h("div", { class: `ship ${sunk ? "sunk" : state}`, style }, shipArt(size));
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
