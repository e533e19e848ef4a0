import { cellAt, columnLetter } from "../board/cell.ts";
import { CLEARED, HIT, MISS, UNKNOWN } from "../board/grid.ts";
import { type Drawable, hullLinks, PICTURE_COLORS } from "./picture.ts";

const SIDE = 32;
const { water, ink, hull, wreck, outline, hit, miss, unknown } = PICTURE_COLORS;

/** Drawn around the middle of a cell. */
const MARKS: Readonly<Record<string, (x: number, y: number) => string>> = {
  [HIT]: (x, y) =>
    `<path d="M${x - 7} ${y - 7}l14 14m0-14l-14 14" stroke="${hit}" stroke-width="4" stroke-linecap="round"/>`,
  [MISS]: (x, y) => `<circle cx="${x}" cy="${y}" r="5" fill="${miss}"/>`,
  [CLEARED]: (x, y) => `<circle cx="${x}" cy="${y}" r="2" fill="${miss}"/>`,
  [UNKNOWN]: (x, y) =>
    `<text x="${x}" y="${y + 8}" font-family="sans-serif" font-size="22" font-weight="bold" text-anchor="middle" fill="${unknown}">?</text>`,
};

/** A labelled picture on its own background. It holds no names, so nobody's text can get into it. */
export function formatSvgBoard({ grid, ships }: Drawable, land: readonly string[] = []): string {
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
    const path = hullLinks(cells)
      .map(([from, to]) => `M${middle(from.col)} ${middle(from.row)}L${middle(to.col)} ${middle(to.row)}`)
      .join("");
    const stroke = (color: string, thickness: number): string =>
      `<path d="${path}" stroke="${color}" stroke-width="${thickness}" stroke-linecap="round"/>`;
    return stroke(outline, 25) + stroke(sunk ? wreck : hull, 23);
  });
  const islands = land
    .map(cellAt)
    .map(
      ({ row, col }) =>
        `<rect x="${edge(col)}" y="${edge(row)}" width="${SIDE}" height="${SIDE}" fill="${PICTURE_COLORS.land}"/>`,
    );
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>A Battleship board of ${rows} rows and ${cols} columns</title>`,
    `<rect width="${width}" height="${height}" rx="8" fill="#fff"/>`,
    `<rect x="${SIDE}" y="${SIDE}" width="${cols * SIDE}" height="${rows * SIDE}" fill="${water}"/>`,
    ...islands,
    `<path d="${lines.join("")}" stroke="#fff"/>`,
    `<g font-family="sans-serif" font-size="14" text-anchor="middle" fill="${ink}">`,
    ...[...grid[0]].map((_, col) => label(middle(col), middle(-1), columnLetter(col))),
    ...grid.map((_, row) => label(middle(-1), middle(row), row + 1)),
    "</g>",
    ...hulls,
    ...grid.flatMap((line, row) => [...line].map((mark, col) => MARKS[mark]?.(middle(col), middle(row)) ?? "")),
    "</svg>",
  ].join("");
}
