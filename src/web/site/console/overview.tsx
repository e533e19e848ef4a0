import type { VNode } from "preact";
import type { BansReply, DayUsage, UsageReply } from "../../../client/operator-client.ts";
import { Table } from "../ui/controls.tsx";
import { useLoad } from "../ui/hooks.ts";
import { formatCount, Pending, Section } from "./parts.tsx";
import { AddressItem } from "./rows.tsx";
import type { ViewProps } from "./session.ts";
import { useSettings, Warnings } from "./settings.tsx";
import { everyDay, FREE_ROWS, UsagePlot } from "./usage-plot.tsx";

const COLUMNS = {
  games: "Games begun",
  finished: "Finished",
  shots: "Shots",
  players: "New players",
  rows: "Rows written",
} as const satisfies Partial<Record<keyof DayUsage, string>>;
const MEASURES = Object.keys(COLUMNS) as (keyof typeof COLUMNS)[];

export function Overview({ operator }: ViewProps): VNode {
  const settings = useSettings({ operator });
  const loaded = useLoad<[UsageReply, BansReply]>(
    async (show, signal) => show(await Promise.all([operator.usage({ signal }), operator.bans({ signal })])),
    [],
  );
  if (!loaded.value) return <Pending {...loaded} />;
  if (!settings.value) return <Pending {...settings} />;
  const [{ days, addresses }, bans] = loaded.value;
  const calendar = everyDay(days, Date.now());
  const today = calendar[calendar.length - 1];
  return (
    <>
      <Warnings warnings={settings.value.warnings} />
      <Section title="Today, in UTC">
        <dl class="card figures">
          {MEASURES.map((measure) => (
            <div key={measure}>
              <dt>{COLUMNS[measure]}</dt>
              <dd>{formatCount(today[measure])}</dd>
            </div>
          ))}
          <div class={today.rows >= 0.8 * FREE_ROWS ? "error" : ""}>
            <dt>Of the free plan</dt>
            <dd>{Math.round((100 * today.rows) / FREE_ROWS)}%</dd>
          </div>
        </dl>
      </Section>
      <Section title="Use by day">
        <UsagePlot days={calendar} />
        <p class="note">
          Rows are an estimate. Cloudflare’s free plan writes {formatCount(FREE_ROWS)} a day, and then stops until
          midnight UTC. A machine of your own has no such limit.
        </p>
        {days.length > 0 && <DaysTable days={days} />}
      </Section>
      <Section title="Busiest addresses today">
        {addresses.length === 0 && <p class="note">None so far. The server’s own machine is not counted.</p>}
        <ul class="card list">
          {addresses.map(({ address, games }) => (
            <AddressItem
              key={address}
              operator={operator}
              address={address}
              banned={bans.addresses.includes(address)}
              details={`${formatCount(games)} ${games === 1 ? "game" : "games"}`}
            />
          ))}
        </ul>
      </Section>
    </>
  );
}

function DaysTable({ days }: Pick<UsageReply, "days">): VNode {
  return (
    <details>
      <summary>The figures for each day</summary>
      <Table label="The figures for each day">
        <thead>
          <tr>
            <th>Day</th>
            {MEASURES.map((measure) => (
              <th key={measure} class="figure">
                {COLUMNS[measure]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {days.map((usage) => (
            <tr key={usage.day}>
              <td class="day">{usage.day}</td>
              {MEASURES.map((measure) => (
                <td key={measure} class="figure">
                  {formatCount(usage[measure])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </details>
  );
}
