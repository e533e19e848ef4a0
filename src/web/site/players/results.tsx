import type { VNode } from "preact";
import type { GameResult, ResultsReply } from "../../../client/index.ts";
import type { RatingChange } from "../../../competition/game-result.ts";
import { outcomeOf } from "../../../domain/game/outcome.ts";
import { gameHref } from "../games/screen.ts";
import { Problem, Table } from "../ui/controls.tsx";
import { usePages } from "../ui/paging.ts";
import { formatDate, modeName, signed } from "../words/format.ts";
import { say } from "../words/say.ts";
import { Name } from "./names.tsx";
import { describeReason, verdictFor } from "./result-words.ts";

interface ResultsProps {
  readonly first: ResultsReply;
  readonly more: (before: string) => Promise<ResultsReply>;
  /** Whose results they are. Without it, both sides are named. */
  readonly handle?: string;
}

export function Results({ first, more, handle }: ResultsProps): VNode {
  const {
    rows: results,
    error,
    showMore,
  } = usePages({ rows: first.results, next: first.next }, (before) =>
    more(before).then(({ results: rows, next }) => ({ rows, next })),
  );
  if (results.length === 0) return <p class="note">{say("results.none")}</p>;
  return (
    <>
      <Table label={say("results.title")}>
        <tbody>
          {results.map((result) => (
            <tr key={result.game}>
              <td>
                {handle ? <Own result={result} handle={handle} /> : <Neutral result={result} />}{" "}
                <span class="note">{describeReason(result)}</span>
              </td>
              {handle && <RatingCell change={result.seats[seatOf(result, handle)].rating} />}
              {handle && (
                <td class="note wide-only">
                  {[
                    modeName(result.preset),
                    result.rated && say("site.rated"),
                    result.tournament && say("site.tournament"),
                  ]
                    .filter(Boolean)
                    .join(" · ")}
                </td>
              )}
              <td class="note wide-only">
                {formatDate(result.finishedAt, { dateStyle: "medium", timeStyle: "short" })}
              </td>
              <td class="figure">
                <a href={gameHref(result.game, Infinity)}>{say("results.replay")}</a>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Problem>{error}</Problem>
      {showMore && (
        <button type="button" onClick={showMore}>
          {say("results.older")}
        </button>
      )}
    </>
  );
}

function seatOf({ seats }: GameResult, handle: string): number {
  return seats[0].player === handle ? 0 : 1;
}

function Own({ result, handle }: { readonly result: GameResult; readonly handle: string }): VNode {
  const own = seatOf(result, handle);
  const verdict = verdictFor(result, own);
  return (
    <span class={`verdict ${verdict}`}>
      {say.pieces(`results.${verdict}`, { name: <Name {...result.seats[1 - own]} /> })}
    </span>
  );
}

function RatingCell({ change }: { readonly change: RatingChange | null }): VNode {
  if (!change) return <td />;
  const points = change.after - change.before;
  return (
    <td class={points < 0 ? "figure down" : "figure up"} title={say("results.change", { ...change })}>
      <bdi>{signed(points)}</bdi>
    </td>
  );
}

function Neutral({ result }: { readonly result: GameResult }): VNode {
  const first = result.winner ?? 0;
  const names = { first: <Name {...result.seats[first]} />, second: <Name {...result.seats[1 - first]} /> };
  return <>{say.pieces(`results.pair.${outcomeOf(result).kind}`, names)}</>;
}
