import type { VNode } from "preact";
import type { TournamentView } from "../../../client/index.ts";
import { formatShare, inPlaceOrder, intervalOf, leadersOf, verdictOn } from "../../../competition/standings.ts";
import { Name } from "../players/names.tsx";
import { Confirm, Table } from "../ui/controls.tsx";
import { isRemoved } from "./notice.ts";

type Row = TournamentView["standings"][number];

interface StandingsProps {
  readonly tournament: TournamentView;
  /** The visitor's handle. */
  readonly own: string | undefined;
  /** Given only to the organizer. */
  readonly onRemove?: (handle: string) => void;
}

export function Standings({ tournament, own, onRemove }: StandingsProps): VNode {
  const { standings } = inPlaceOrder(tournament);
  if (standings.length === 0) return <p class="card">Nobody has entered.</p>;
  const hasScores = standings.some(({ place }) => place !== null);
  const hasDraws = standings.some(({ draws }) => draws > 0);
  return (
    <>
      <Table label="Standings">
        <thead>
          <tr>
            {hasScores && <th class="figure rank">Place</th>}
            <th>{hasScores ? "Entrant" : `Entrants: ${standings.length}`}</th>
            {hasScores && (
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
          {standings.map((row, index) => (
            <tr key={row.player ?? index} class={row.player === own ? "own" : ""}>
              {hasScores && <td class="figure">{row.place ?? "–"}</td>}
              <td>
                <Name {...row} /> {row.withdrawn && <small class="tag">withdrawn</small>}
              </td>
              {hasScores && <Scores row={row} />}
              {onRemove && (
                <td class="figure">
                  {row.player && row.player !== own && !isRemoved(tournament, row.player) && (
                    <Confirm label="Remove" really={`Remove ${row.name}?`} onConfirm={() => onRemove(row.name)} />
                  )}
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </Table>
      {hasScores && (
        <p class="note">
          Share is of games won{hasDraws && ", with a draw as half"}, ± half of its 95% interval.{" "}
          {standings.some(({ place, rank }) => place !== rank) &&
            "Places break ties by the games among those tied, and leave out all games against anyone who withdrew early. "}
          {verdictOn(leadersOf(standings))}
        </p>
      )}
    </>
  );
}

function Scores({ row }: { readonly row: Row }): VNode {
  const { wins, played, draws, forfeits, share, shots } = row;
  const [percent, margin] = formatShare(row).split(" ± ");
  const { low, high } = intervalOf(row);
  return (
    <>
      <td class="figure">
        {wins} <span class="note">of {played}</span>
        {forfeits > 0 && <div class="note">{forfeits} by forfeit</div>}
        {draws > 0 && <div class="note">{draws} drawn</div>}
      </td>
      <td class="figure">
        {played > 0 ? percent : "–"} {played > 0 && <span class="note margin">± {margin}</span>}
      </td>
      <td class="wide-only bar-cell">
        {played > 0 && <div class="bar" style={{ "--share": share, "--low": low, "--high": high }} />}
      </td>
      <td class="figure wide-only">{shots?.toFixed(1) ?? "–"}</td>
    </>
  );
}

export function CrossTable({ tournament }: Pick<StandingsProps, "tournament">): VNode {
  const { standings, cross } = inPlaceOrder(tournament);
  // Places can be shared, so the columns are lettered, or they would pass for places.
  const letter = (index: number): string =>
    (index < 26 ? "" : letter(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
  return (
    <Table label="Each row’s wins over each column">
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
