import { mean, times } from "../figures.ts";

export interface Series {
  readonly name: string;
  readonly shots: readonly number[];
}

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [720, 380, 60, 700, 44, 328];
const [FEWEST, MOST] = [17, 100];
const LINES = [
  { colour: "#6b7785", dashes: "2 4" },
  { colour: "#b45f06", dashes: "8 4" },
  { colour: "#1b8a5a", dashes: "3 2" },
  { colour: "#0b5cad", dashes: "none" },
];

/** An SVG of how many shots each level's games took. */
export function plotDistributions(series: readonly Series[]): string {
  const percents = series.map(({ shots }) =>
    times(MOST - FEWEST + 1, (step) => (100 * shots.filter((count) => count === FEWEST + step).length) / shots.length),
  );
  const ceiling = 2 * Math.ceil(Math.max(...percents.flat()) / 2);
  const x = (shots: number): string => (LEFT + ((shots - FEWEST) / (MOST - FEWEST)) * (RIGHT - LEFT)).toFixed(1);
  const y = (percent: number): string => (BOTTOM - (percent / ceiling) * (BOTTOM - TOP)).toFixed(1);
  const text = (at: string | number, height: string | number, anchor: string, words: string | number): string =>
    `<text x="${at}" y="${height}" text-anchor="${anchor}">${words}</text>`;

  const levels = times(ceiling / 2 + 1, (step) => step * 2).flatMap((percent) => [
    `<path d="M${LEFT} ${y(percent)}H${RIGHT}" stroke="#e3e8ee"/>`,
    text(LEFT - 8, Number(y(percent)) + 4, "end", `${percent}%`),
  ]);
  const curves = series.flatMap(({ name, shots }, index) => {
    const stroke = `fill="none" stroke="${LINES[index].colour}" stroke-width="2" stroke-dasharray="${LINES[index].dashes}"`;
    const points = percents[index].map((percent, step) => `${x(FEWEST + step)},${y(percent)}`);
    const legend = TOP + 22 + index * 22;
    return [
      `<polyline points="${points.join(" ")}" ${stroke}/>`,
      `<path d="M${LEFT + 16} ${legend - 4}h32" ${stroke}/>`,
      text(LEFT + 56, legend, "start", `${name}, mean ${mean(shots).toFixed(1)}`),
    ];
  });
  const title = `Share of ${series[0].shots.length.toLocaleString("en")} classic games against uniform fleets`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" font-family="sans-serif" font-size="13" fill="#12263a">`,
    `<title>${title}</title><rect width="100%" height="100%" fill="#fff"/>`,
    text(LEFT, 24, "start", title),
    ...levels,
    ...times(9, (step) => text(x(20 + step * 10), BOTTOM + 18, "middle", 20 + step * 10)),
    text((LEFT + RIGHT) / 2, HEIGHT - 10, "middle", "Shots to sink the fleet"),
    ...curves,
    "</svg>\n",
  ].join("\n");
}
