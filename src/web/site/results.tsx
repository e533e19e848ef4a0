import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { GameResult, ResultsReply } from "../../client/index.ts";
import { useAction } from "./hooks.ts";
import { gameHref, Name, Problem, signed, Table, titleOf } from "./parts.tsx";

interface ResultsProps {
  readonly first: ResultsReply;
  readonly more: (before: string) => Promise<ResultsReply>;
  /** Whose results they are. Without it, both sides are named. */
  readonly handle?: string;
}

const ENDINGS: Readonly<Record<string, string>> = {
  conceded: "conceded",
  timeout: "on time",
  out_of_shots: "out of shots",
};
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
                <span class="note">{ENDINGS[result.reason]}</span>
              </td>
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

function Own({ result: { seats, winner }, handle }: { readonly result: GameResult; readonly handle: string }): VNode {
  const own = seats[0].player === handle ? 0 : 1;
  const { rating } = seats[own];
  return (
    <>
      <strong class={winner === own ? "up" : "down"}>
        {winner === null ? "No result" : winner === own ? "Won" : "Lost"}
        {rating && ` ${signed(rating.after - rating.before)}`}
      </strong>{" "}
      against <Name {...seats[1 - own]} />
    </>
  );
}

function Neutral({ result: { seats, winner } }: { readonly result: GameResult }): VNode {
  const first = winner ?? 0;
  return (
    <>
      <Name {...seats[first]} /> {winner === null ? "and" : "beat"} <Name {...seats[1 - first]} />
      {winner === null && " both lost"}
    </>
  );
}
