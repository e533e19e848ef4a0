import { html } from "hono/html";
import { columnLetter, formatCell, type Size } from "../../domain/board/cell.ts";
import type { HeatMap } from "./observations.ts";

export type Html = ReturnType<typeof html>;

const PLOT = { width: 1000, left: 190, right: 975, rowHeight: 70, foot: 46 };
const MAX_LABEL = 16;

/** One histogram for each bot, on one scale of shots, so that any number of bots stays readable. */
export function shotsPlot(series: readonly { readonly name: string; readonly counts: readonly number[] }[]): Html {
  const { width, left, right, rowHeight, foot } = PLOT;
  const used = series.flatMap(({ counts }) => [...counts.keys()].filter((shots) => counts[shots] > 0));
  if (used.length === 0) return html`<p>No bot sank a whole fleet.</p>`;
  const [fewest, most] = [used.reduce((a, b) => Math.min(a, b)), used.reduce((a, b) => Math.max(a, b))];
  const bar = (right - left) / (most - fewest + 1);
  const x = (shots: number): number => Math.round((left + (shots - fewest + 0.5) * bar) * 10) / 10;
  const step = [1, 2, 5, 10, 20, 50, 100].find((each) => (most - fewest) / each <= 12) ?? 100;
  const bottom = series.length * rowHeight;

  const ticks = Array.from({ length: most - fewest + 1 }, (_, offset) => fewest + offset)
    .filter((shots) => shots % step === 0)
    .map(
      (shots) =>
        html`<path class="rule" d="M${x(shots)} 0V${bottom}"/><text x="${x(shots)}" y="${bottom + 22}" text-anchor="middle">${shots}</text>`,
    );
  const rows = series.map(({ name, counts }, row) => {
    const base = (row + 1) * rowHeight;
    const top = Math.max(...counts);
    const bars = counts.flatMap((count, shots) =>
      count > 0 ? [`M${x(shots)} ${base}v${(-(rowHeight - 14) * (count / top)).toFixed(1)}`] : [],
    );
    const label = [...name].length > MAX_LABEL ? `${[...name].slice(0, MAX_LABEL - 1).join("")}…` : name;
    return html`<text class="name" x="${left - 14}" y="${base - 18}" text-anchor="end">${label}</text>
      <path class="rule" d="M${left} ${base}H${right}"/><path class="bars" stroke-width="${(bar * 0.82).toFixed(1)}" d="${bars.join("")}"/>`;
  });
  return html`<svg class="plot" viewBox="0 0 ${width} ${bottom + foot}" role="img" aria-label="How many shots each bot's wins took">
    ${ticks}${rows}<text x="${(left + right) / 2}" y="${bottom + foot - 2}" text-anchor="middle">Shots</text></svg>`;
}

/** The darkest cell is the one used most. */
export function heatMap(title: string, { games, cells }: HeatMap, { rows, cols }: Size): Html {
  if (games === 0) return html``;
  const top = Math.max(...cells);
  const percent = (count: number): string => `${Math.round((100 * count) / games)}%`;
  const squares = cells.map((count, cell) => {
    const [row, col] = [Math.floor(cell / cols), cell % cols];
    const opacity = (0.04 + (0.96 * count) / top).toFixed(2);
    return html`<rect x="${col * 10}" y="${row * 10}" width="9.4" height="9.4" opacity="${opacity}"><title>${formatCell({ row, col })}: ${percent(count)}</title></rect>`;
  });
  const letters = Array.from(
    { length: cols },
    (_, col) => html`<text x="${col * 10 + 4.7}" y="-3">${columnLetter(col)}</text>`,
  );
  const numbers = Array.from({ length: rows }, (_, row) => html`<text x="-5" y="${row * 10 + 6.8}">${row + 1}</text>`);
  return html`<figure><figcaption>${title} <small>${percent(Math.min(...cells))} to ${percent(top)} of games</small></figcaption>
    <svg class="heat" viewBox="-10 -10 ${cols * 10 + 10} ${rows * 10 + 10}" role="img" aria-label="${title}">${letters}${numbers}${squares}</svg></figure>`;
}
