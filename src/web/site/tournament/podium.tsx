import type { VNode } from "preact";
import type { TournamentView } from "../../../client/index.ts";
import { say } from "../words/say.ts";

const STEPS = [1, 2, 3];

/** A step for each of the first three places that somebody has. Without a winner there is no podium. */
export function Podium({ tournament: { standings } }: { readonly tournament: TournamentView }): VNode | null {
  const steps = STEPS.map((place) => ({ place, rows: standings.filter((row) => row.place === place) }));
  if (steps[0].rows.length === 0) return null;
  return (
    <ol class="podium" aria-label={say("cup.podium")}>
      {steps
        .filter(({ rows }) => rows.length > 0)
        .map(({ place, rows }) => (
          <li key={place} value={place}>
            {rows.map(({ name }, index) => (
              <bdi key={index}>{name}</bdi>
            ))}
            <strong>{place}</strong>
          </li>
        ))}
    </ol>
  );
}
