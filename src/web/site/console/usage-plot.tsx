import type { VNode } from "preact";
import type { DayUsage } from "../../../client/operator-client.ts";
import { DAY_MS } from "../../../domain/time.ts";
import { formatCount } from "./parts.tsx";

/** The rows that Cloudflare's free plan may write in a day, which is the first of its limits that a server meets. */
export const FREE_ROWS = 100_000;

const [FEWEST_DAYS, MOST_DAYS] = [30, 90];
/** In pixels. Widths are shares of the page, so that the labels keep their size on a phone. */
const [TOP, BOTTOM, HEIGHT] = [22, 190, 212];
/** A day with any use at all can be seen. */
const LEAST_BAR = 2;

/** The days up to today, oldest first, with those on which nothing happened put in. `days` are newest first. */
export function everyDay(days: readonly DayUsage[], now: number): DayUsage[] {
  const dayNumber = (time: number): number => Math.floor(time / DAY_MS);
  const numbers = days.map(({ day }) => dayNumber(Date.parse(day)));
  // The server's clock may be ahead of this one.
  const last = Math.max(dayNumber(now), ...numbers);
  const length = Math.min(MOST_DAYS, Math.max(FEWEST_DAYS, last - Math.min(last, ...numbers) + 1));
  return Array.from({ length }, (_, index) => {
    const day = new Date((last - length + 1 + index) * DAY_MS).toISOString().slice(0, 10);
    return days.find((each) => each.day === day) ?? { day, games: 0, finished: 0, shots: 0, players: 0, rows: 0 };
  });
}

/** A bar for each day's rows, under a line at the free plan's allowance. */
export function UsagePlot({ days }: { readonly days: readonly DayUsage[] }): VNode {
  const busiest = days.reduce((most, each) => (each.rows > most.rows ? each : most));
  const y = (rows: number): number => BOTTOM - (rows / Math.max(FREE_ROWS, busiest.rows)) * (BOTTOM - TOP);
  const width = 100 / days.length;
  const summary = busiest.rows > 0 ? `Most: ${formatCount(busiest.rows)} on ${formatDay(busiest.day)}` : "None so far";
  return (
    <figure class="card usage">
      <figcaption class="row spread">
        <strong>Rows written</strong> <span class="note">{summary}</span>
      </figcaption>
      <svg
        width="100%"
        height={HEIGHT}
        role="img"
        aria-label={`Rows written on each of the last ${days.length} days. ${summary}.`}
      >
        <line class="rule" x2="100%" y1={y(FREE_ROWS / 2)} y2={y(FREE_ROWS / 2)} />
        {days.map(({ day, rows, games }, index) => {
          const height = rows > 0 ? Math.max(LEAST_BAR, BOTTOM - y(rows)) : 0;
          return (
            <rect
              key={day}
              class={rows > FREE_ROWS ? "over" : ""}
              x={`${(index + 0.1) * width}%`}
              width={`${0.8 * width}%`}
              y={BOTTOM - height}
              height={height}
            >
              <title>{`${formatDay(day)}: ${formatCount(rows)} rows, ${formatCount(games)} games`}</title>
            </rect>
          );
        })}
        <line class="rule" x2="100%" y1={BOTTOM} y2={BOTTOM} />
        <line class="allowance" x2="100%" y1={y(FREE_ROWS)} y2={y(FREE_ROWS)} />
        <text y={y(FREE_ROWS) - 6}>The free plan’s {formatCount(FREE_ROWS)}</text>
        <text y={HEIGHT - 4}>{formatDay(days[0].day)}</text>
        <text class="end" x="100%" y={HEIGHT - 4}>
          Today
        </text>
      </svg>
    </figure>
  );
}

function formatDay(day: string): string {
  return new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
}
