// A board as a PNG, for chat apps, which show no SVG. It is painted pixel by pixel, so it needs no canvas.
import { type Cell, columnLetter, formatCell } from "../board/cell.ts";
import { CLEARED, HIT, MISS, UNKNOWN } from "../board/grid.ts";
import { type Drawable, hullLinks, PICTURE_COLORS } from "./picture.ts";
import { isInked, TEXT_HEIGHT, textWidth } from "./pixel-font.ts";
import { encodePng } from "./png.ts";

type Color = keyof typeof PICTURE_COLORS;

/** The colour at a point of a cell, counted in pixels from its middle. */
type Painter = (x: number, y: number) => Color;

const COLORS = Object.keys(PICTURE_COLORS) as Color[];
const MARGIN = 8;
/** As a share of a cell's side. */
const HULL_RADIUS = 0.38;
const MAX_TILES_KEPT = 500;

/** Boards are made of few different tiles, and painting them is most of the work, so they are kept. */
const tiles = new Map<string, Uint8Array[]>();

/** A labelled picture on its own background. Like the SVG, it holds no names. */
export function formatPngBoard(
  { grid, ships }: Drawable,
  land: readonly string[] = [],
): Promise<Uint8Array<ArrayBuffer>> {
  const [rows, cols] = [grid.length, grid[0].length];
  // The side is even, so that a tile takes whole bytes. Large boards get small tiles, to stay quick and small.
  const side = Math.max(rows, cols) > 15 ? 20 : Math.max(rows, cols) > 10 ? 24 : 32;
  const hulls = hullsByCell(ships);
  const tileAt = (row: number, col: number): Uint8Array[] => {
    if (row < 0 || col < 0) {
      const text = row === col ? "" : row < 0 ? columnLetter(col) : String(row + 1);
      return tile(`label ${text}`, side, (x, y) => (isText(text, side, x, y) ? "ink" : "paper"));
    }
    const name = formatCell({ row, col });
    const look = { mark: land.includes(name) ? "land" : grid[row][col], hull: hulls.get(name) };
    return tile(`${look.mark} ${look.hull ? JSON.stringify(look.hull) : ""}`, side, (x, y) =>
      paintCell(look, side, x, y),
    );
  };

  // Zero is the paper, which leaves a margin on the right and below.
  const [width, height] = [(cols + 1) * side + MARGIN, (rows + 1) * side + MARGIN];
  return encodePng({ width, height, palette: Object.values(PICTURE_COLORS) }, (put) => {
    for (let row = -1; row < rows; row++) {
      for (let col = -1; col < cols; col++) {
        const lines = tileAt(row, col);
        for (let y = 0; y < side; y++) put((col + 1) * side, (row + 1) * side + y, lines[y]);
      }
    }
  });
}

/** A piece of hull, as the two ends of a line, counted in cells from the one that it is painted in. */
interface Piece {
  readonly sunk: boolean;
  readonly from: Cell;
  readonly to: Cell;
}

function hullsByCell(ships: Drawable["ships"]): Map<string, Piece[]> {
  const hulls = new Map<string, Piece[]>();
  for (const { cells, sunk } of ships) {
    for (const [from, to] of hullLinks(cells ?? [])) {
      // A diagonal piece also reaches into the two cells beside the corner that it crosses.
      for (const row of new Set([from.row, to.row])) {
        for (const col of new Set([from.col, to.col])) {
          const relative = (cell: Cell): Cell => ({ row: cell.row - row, col: cell.col - col });
          const name = formatCell({ row, col });
          hulls.set(name, [...(hulls.get(name) ?? []), { sunk, from: relative(from), to: relative(to) }]);
        }
      }
    }
  }
  return hulls;
}

function paintCell(
  { mark, hull }: { mark: string; hull: Piece[] | undefined },
  side: number,
  x: number,
  y: number,
): Color {
  const [radius, across, down] = [Math.hypot(x, y) / side, Math.abs(x) / side, Math.abs(y) / side];
  if (mark === HIT && Math.abs(across - down) < 0.11 && across + down < 0.6) return "hit";
  if ((mark === MISS && radius < 0.17) || (mark === CLEARED && radius < 0.08)) return "miss";
  if (mark === UNKNOWN && [-1, 1].some((bolder) => isText(UNKNOWN, side, x + bolder, y))) return "unknown";
  const within = (pixels: number): Piece | undefined =>
    hull?.find((piece) => distanceTo(piece, x / side, y / side) * side < pixels);
  const inside = within(side * HULL_RADIUS - 1.5);
  if (inside) return inside.sunk ? "wreck" : "hull";
  if (within(side * HULL_RADIUS)) return "outline";
  if (Math.min(x, y) < 1 - side / 2) return "paper";
  return mark === "land" ? "land" : "water";
}

function distanceTo({ from, to }: Piece, col: number, row: number): number {
  const [x, y, across, down] = [col - from.col, row - from.row, to.col - from.col, to.row - from.row];
  const along = Math.min(1, Math.max(0, (x * across + y * down) / (across ** 2 + down ** 2 || 1)));
  return Math.hypot(x - along * across, y - along * down);
}

function isText(text: string, side: number, x: number, y: number): boolean {
  const scale = Math.floor(side / 10);
  const [left, top] = [textWidth(text), TEXT_HEIGHT].map((length) => -Math.floor((length * scale) / 2));
  return isInked(text, Math.floor((x - left) / scale), Math.floor((y - top) / scale));
}

/** A square of pixels, as lines with two pixels to a byte. */
function tile(name: string, side: number, paint: Painter): Uint8Array[] {
  let lines = tiles.get(`${side} ${name}`);
  if (!lines) {
    const indexAt = (x: number, y: number): number => COLORS.indexOf(paint(x + 0.5 - side / 2, y + 0.5 - side / 2));
    lines = Array.from({ length: side }, (_, y) =>
      new Uint8Array(side / 2).map((_, pair) => (indexAt(2 * pair, y) << 4) | indexAt(2 * pair + 1, y)),
    );
    if (tiles.size >= MAX_TILES_KEPT) tiles.clear();
    tiles.set(`${side} ${name}`, lines);
  }
  return lines;
}
