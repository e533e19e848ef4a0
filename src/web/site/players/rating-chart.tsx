import type { VNode } from "preact";
import { say } from "../words/say.ts";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [360, 140, 38, 352, 10, 126];

/** A rating before its first game here, and after each. */
export function RatingChart({ ratings }: { readonly ratings: readonly number[] }): VNode {
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [10, 25, 50, 100, 250].find((each) => (most - least) / each <= 3) ?? 500;
  const floor = Math.floor(least / step) * step;
  const ceiling = Math.max(floor + step, Math.ceil(most / step) * step);
  const x = (index: number): number => LEFT + (index / (ratings.length - 1)) * (RIGHT - LEFT);
  const y = (rating: number): number => BOTTOM - ((rating - floor) / (ceiling - floor)) * (BOTTOM - TOP);
  const lines = Array.from({ length: (ceiling - floor) / step + 1 }, (_, index) => floor + index * step);
  const last = ratings.length - 1;
  return (
    <svg
      class="chart"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={say("profile.chart", { first: ratings[0], last: ratings[last] })}
    >
      {lines.map((rating) => (
        <g key={rating}>
          <path d={`M${LEFT} ${y(rating)}H${RIGHT}`} />
          <text x={LEFT - 6} y={y(rating) + 4}>
            {rating}
          </text>
        </g>
      ))}
      <polyline points={ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ")} />
      <circle cx={x(last)} cy={y(ratings[last])} r="3.5" />
    </svg>
  );
}
