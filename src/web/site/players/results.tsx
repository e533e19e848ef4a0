import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameResult, ResultsReply } from "../../../client/index.ts";
import type { RatingChange } from "../../../competition/game-result.ts";
import { gameHref } from "../games/screen.ts";
import { Problem, Table } from "../ui/controls.tsx";
import { useAction } from "../ui/hooks.ts";
import { signed, titleOf } from "../ui/words.ts";
import { Name } from "./names.tsx";
import { describeReason, pairingOf, verdictFor } from "./result-words.ts";

interface ResultsProps {
  readonly first: ResultsReply;
  readonly more: (before: string) => Promise<ResultsReply>;
  /** Whose results they are. Without it, both sides are named. */
  readonly handle?: string;
}

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function Results({ first, more, handle }: ResultsProps): VNode {
  // Once older ones are asked for, the list stands still, or new results would open a gap in it.
  const [longer, setLonger] = useState<ResultsReply>();
  const { run, error } = useAction();
  const { results, next } = longer ?? first;
  const showOlder = (before: string): void =>
    run(async () => {
      const page = await more(before);
      setLonger({ results: [...results, ...page.results], next: page.next });
    });
  if (results.length === 0) return <p class="note">No results yet.</p>;
  return (
    <>
      <Table label="Results">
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
                  {[titleOf(result.preset), result.rated && "rated", result.tournament && "tournament"]
                    .filter(Boolean)
                    .join(", ")}
                </td>
              )}
              <td class="note wide-only">{WHEN.format(new Date(result.finishedAt))}</td>
              <td class="figure">
                <a href={gameHref(result.game, Infinity)}>Replay</a>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Problem>{error}</Problem>
      {next && (
        <button type="button" onClick={() => showOlder(next)}>
          Show older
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
    <>
      <strong class={{ Won: "up", Lost: "down" }[verdict]}>{verdict}</strong> against{" "}
      <Name {...result.seats[1 - own]} />
    </>
  );
}

function RatingCell({ change }: { readonly change: RatingChange | null }): VNode {
  if (!change) return <td />;
  const points = change.after - change.before;
  return (
    <td class={points < 0 ? "figure down" : "figure up"} title={`Rating ${change.before} to ${change.after}`}>
      {signed(points)}
    </td>
  );
}

function Neutral({ result }: { readonly result: GameResult }): VNode {
  const [first, words, second] = pairingOf(result);
  return (
    <>
      <Name {...result.seats[first]} /> {words} <Name {...result.seats[second]} />
    </>
  );
}
