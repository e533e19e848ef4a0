import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { TournamentView } from "../../../client/index.ts";
import { inPlaceOrder, intervalOf, leadersOf } from "../../../competition/standings.ts";
import { formatNumber } from "../../language/format.ts";
import { Name } from "../players/names.tsx";
import { Checkbox, Confirm, Table } from "../ui/controls.tsx";
import { say } from "../words/say.ts";
import { isRemoved, type Row } from "./notice.ts";

/** Only bots play so many games a pair, and with fewer the intervals are too wide to say anything. */
const GAMES_FOR_STATISTICS = 10;
const ONE_DECIMAL = { minimumFractionDigits: 1, maximumFractionDigits: 1 };

interface StandingsProps {
  readonly tournament: TournamentView;
  /** The visitor's handle. */
  readonly own: string | undefined;
  /** Given only to the organizer. */
  readonly onRemove?: (handle: string) => void;
}

export function Standings({ tournament, own, onRemove }: StandingsProps): VNode {
  const { format, games, played } = tournament;
  const [wantsStatistics, setWantsStatistics] = useState(games >= GAMES_FOR_STATISTICS);
  const { standings } = inPlaceOrder(tournament);
  if (standings.length === 0) return <p class="card">{say("cup.nobody")}</p>;
  const hasPlaces = standings.some(({ place }) => place !== null);
  const hasStatistics = hasPlaces && format === "round-robin";
  const showsStatistics = hasStatistics && wantsStatistics;
  return (
    <>
      <Table label={say("cup.standings")}>
        <thead>
          <tr>
            {hasPlaces && <th class="figure rank">{say("cup.place")}</th>}
            <th>{hasPlaces ? say("cup.entrant") : say("cup.entrants", { entrants: standings.length })}</th>
            {played > 0 && <th class="figure">{say("cup.won")}</th>}
            {showsStatistics && (
              <>
                <th class="figure statistic">{say("cup.share")}</th>
                <td class="wide-only" />
                <th class="figure wide-only">{say("cup.shots")}</th>
              </>
            )}
            {onRemove && <td />}
          </tr>
        </thead>
        <tbody>
          {standings.map((row, index) => {
            const { player } = row;
            return (
              <tr key={player ?? index} class={player === own ? "own" : ""}>
                {hasPlaces && <td class="figure">{row.place ?? "–"}</td>}
                <td>
                  <Name {...row} /> {row.withdrawn && <small class="tag">{say("cup.tag.withdrawn")}</small>}
                </td>
                {played > 0 && <Wins row={row} />}
                {showsStatistics && <Statistics row={row} />}
                {onRemove && (
                  <td class="remove">
                    {player && player !== own && !isRemoved(tournament, player) && (
                      <Confirm
                        label={say("cup.remove")}
                        really={say("cup.remove.really")}
                        onConfirm={() => onRemove(player)}
                      />
                    )}
                  </td>
                )}
              </tr>
            );
          })}
        </tbody>
      </Table>
      {hasStatistics && standings.some(({ place, rank }) => place !== rank) && (
        <p class="note">{say("cup.places.note")}</p>
      )}
      {hasStatistics && (
        <Checkbox checked={wantsStatistics} onChange={setWantsStatistics}>
          {say("cup.statistics")}
        </Checkbox>
      )}
      {showsStatistics && (
        <>
          <p class="note">
            {say("cup.share.note")} {describeLead(standings)}
          </p>
          <h3>{say("cup.cross")}</h3>
          <CrossTable tournament={tournament} />
        </>
      )}
    </>
  );
}

function describeLead(standings: readonly Row[]): string {
  const names = leadersOf(standings).map(({ name }) => name);
  return names.length === 1
    ? say("cup.lead.clear", { name: names[0] })
    : say("cup.lead.unclear", { names: say.list(names) });
}

function Wins({ row: { wins, played, draws, forfeits } }: { readonly row: Row }): VNode {
  return (
    <td class="wins">
      {say("cup.wonOf", { wins, played })}
      {forfeits > 0 && <div class="note">{say("cup.forfeits", { count: forfeits })}</div>}
      {draws > 0 && <div class="note">{say("cup.draws", { count: draws })}</div>}
    </td>
  );
}

function Statistics({ row }: { readonly row: Row }): VNode {
  const { played, share, margin, shots } = row;
  const { low, high } = intervalOf(row);
  return (
    <>
      <td class="figure statistic">
        {played > 0 ? formatNumber(share, say, { ...ONE_DECIMAL, style: "percent" }) : "–"}{" "}
        {played > 0 && <span class="note margin">± {formatNumber(100 * margin, say, ONE_DECIMAL)}</span>}
      </td>
      <td class="wide-only bar-cell">
        {played > 0 && <div class="bar" style={{ "--share": share, "--low": low, "--high": high }} />}
      </td>
      <td class="figure wide-only">{shots === null ? "–" : formatNumber(shots, say, ONE_DECIMAL)}</td>
    </>
  );
}

function CrossTable({ tournament }: Pick<StandingsProps, "tournament">): VNode {
  const { standings, cross } = inPlaceOrder(tournament);
  // Places can be shared, so the columns are lettered, or they would pass for places.
  const letter = (index: number): string =>
    (index < 26 ? "" : letter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
  return (
    <Table label={say("cup.cross.label")}>
      <thead>
        <tr>
          <td />
          {standings.map(({ name }, column) => (
            <th key={column} class="cross" title={name}>
              {letter(column)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.map(({ name }, row) => (
          <tr key={row}>
            <th scope="row">
              <span class="note">{letter(row)}</span> <bdi>{name}</bdi>
            </th>
            {cross[row].map((wins, column) => (
              <td key={column} class="cross" style={{ "--share": wins / tournament.games }}>
                {column === row ? "·" : wins}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
