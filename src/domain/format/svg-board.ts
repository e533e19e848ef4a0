import { columnLetter } from "../board/cell.ts";
import { CLEARED, HIT, MISS } from "../board/grid.ts";
import { berthOf } from "../fleet/berth.ts";
import type { BoardView } from "../game/view.ts";

const SIDE = 32;

/** Drawn around the middle of a cell. */
const MARKS: Readonly<Record<string, (x: number, y: number) => string>> = {
  [HIT]: (x, y) =>
    `<path d="M${x - 7} ${y - 7}l14 14m0-14l-14 14" stroke="#c62828" stroke-width="4" stroke-linecap="round"/>`,
  [MISS]: (x, y) => `<circle cx="${x}" cy="${y}" r="5" fill="#35617f"/>`,
  [CLEARED]: (x, y) => `<circle cx="${x}" cy="${y}" r="2" fill="#35617f"/>`,
};

/** A labelled picture on its own background. It holds no names, so nobody's text can get into it. */
export function formatSvgBoard({ grid, ships }: Pick<BoardView, "grid" | "ships">): string {
  const [rows, cols] = [grid.length, grid[0].length];
  const [width, height] = [(cols + 1.25) * SIDE, (rows + 1.25) * SIDE];
  const edge = (index: number): number => (index + 1) * SIDE;
  const middle = (index: number): number => edge(index) + SIDE / 2;
  const label = (x: number, y: number, text: string | number): string => `<text x="${x}" y="${y + 5}">${text}</text>`;

  const lines = [
    ...grid.map((_, row) => `M${SIDE} ${edge(row)}H${edge(cols)}`),
    ...[...grid[0]].map((_, col) => `M${edge(col)} ${SIDE}V${edge(rows)}`),
  ];
  const hulls = ships.map(({ cells, sunk }) => {
    if (!cells) return "";
    const { row, col, size, vertical } = berthOf(cells);
    const [across, down] = (vertical ? [1, size] : [size, 1]).map((length) => length * SIDE - 8);
    const fill = sunk ? "#e3b5b0" : "#a9b6c2";
    return `<rect x="${edge(col) + 4}" y="${edge(row) + 4}" width="${across}" height="${down}" rx="12" fill="${fill}" stroke="#46586a"/>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>A Battleship board of ${rows} rows and ${cols} columns</title>`,
    `<rect width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    `<rect x="${SIDE}" y="${SIDE}" width="${cols * SIDE}" height="${rows * SIDE}" fill="#d5eafa"/>`,
    `<path d="${lines.join("")}" stroke="#fff"/>`,
    `<g font-family="sans-serif" font-size="14" text-anchor="middle" fill="#12263a">`,
    ...[...grid[0]].map((_, col) => label(middle(col), middle(-1), columnLetter(col))),
    ...grid.map((_, row) => label(middle(-1), middle(row), row + 1)),
    "</g>",
    ...hulls,
    ...grid.flatMap((line, row) => [...line].map((mark, col) => MARKS[mark]?.(middle(col), middle(row)) ?? "")),
    "</svg>",
  ].join("");
}
