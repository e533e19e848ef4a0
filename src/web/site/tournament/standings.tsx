import type { VNode } from "preact";
import type { TournamentView } from "../../../client/index.ts";
import { formatShare, leadersOf, verdictOn } from "../../../competition/round-robin.ts";
import { Confirm, Name, Table } from "../parts.tsx";

interface StandingsProps {
  readonly tournament: TournamentView;
  readonly own: string | undefined;
  /** For the organizer. */
  readonly onRemove?: (handle: string) => void;
}

export function Standings({ tournament: { standings, played, status }, own, onRemove }: StandingsProps): VNode {
  const hasBegun = status !== "open";
  if (standings.length === 0) return <p class="card">Nobody has entered yet.</p>;
  return (
    <>
      <Table label="Standings">
        <thead>
          <tr>
            {hasBegun && <th class="figure rank">#</th>}
            <th>{hasBegun ? "Entrant" : `Entrants: ${standings.length}`}</th>
            {hasBegun && (
              <>
                <th class="figure">Won</th>
                <th class="figure">Share</th>
                <td class="wide-only" />
                <th class="figure wide-only">Shots to win</th>
              </>
            )}
            {onRemove && <td />}
          </tr>
        </thead>
        <tbody>
          {standings.map((row) => (
            <tr key={row.name} class={row.player === own ? "own" : ""}>
              {hasBegun && <td class="figure">{row.rank}</td>}
              <td>
                <Name {...row} /> {row.withdrawn && <small class="tag">withdrawn</small>}
              </td>
              {hasBegun && (
                <>
                  <td class="figure">
                    {row.wins} <span class="note">of {row.played}</span>
                  </td>
                  <td class="figure">{formatShare(row)}</td>
                  <td class="wide-only bar-cell">
                    <div class="bar" style={{ "--share": row.share, "--margin": row.margin }} />
                  </td>
                  <td class="figure wide-only">{row.shots?.toFixed(1) ?? "–"}</td>
                </>
              )}
              {onRemove && (
                <td class="figure">
                  {row.player && row.player !== own && (
                    <Confirm label="Remove" really={`Remove ${row.name}?`} onConfirm={() => onRemove(row.name)} />
                  )}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      {played > 0 && (
        <p class="note">Share is of games won, ± half of its 95% interval. {verdictOn(leadersOf(standings))}</p>
      )}
    </>
  );
}

export function CrossTable({ tournament: { standings, cross, games } }: Pick<StandingsProps, "tournament">): VNode {
  return (
    <Table label="Each row’s wins over each column">
      <thead>
        <tr>
          <td />
          {standings.map(({ name }, column) => (
            <th key={name} class="cross" title={name}>
              {column + 1}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {standings.map(({ name }, row) => (
          <tr key={name}>
            <th scope="row">
              <bdi>
                {row + 1}. {name}
              </bdi>
            </th>
            {cross[row].map((wins, column) => (
              <td key={standings[column].name} class="cross" style={{ "--share": wins / games }}>
                {column === row ? "·" : wins}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
