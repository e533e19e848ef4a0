import type { VNode } from "preact";
import type { PuzzleView } from "../../../client/index.ts";
import { closeOf, DAILY } from "../../../competition/puzzle.ts";
import { plural } from "../../../domain/format/text.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { BoardPicture } from "../games/pictures.tsx";
import { Handle } from "../players/names.tsx";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useLoad } from "../ui/hooks.ts";
import { daysBefore, daysSinceClosed } from "./days.ts";

const LEADERS_SHOWN = 5;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "full", timeZone: "UTC" });
const TIME = new Intl.DateTimeFormat(undefined, { weekday: "long", hour: "numeric", minute: "2-digit" });

/** The newest puzzle that has closed, with its fleet and how people did. */
export function ClosedPuzzle(): VNode {
  const now = new Date();
  const age = daysSinceClosed(now);
  const day = daysBefore(now, age);
  const { value: puzzle, error } = useLoad<PuzzleView>(
    async (show, signal) => show((await api.puzzle(DAILY, { preset: "classic", day, signal })).puzzle),
    [day],
  );
  return (
    <section class="stack" aria-labelledby="closed-puzzle">
      <div>
        <h2 id="closed-puzzle" class="small">
          {age === 1 ? "Yesterday’s fleet" : "The fleet of two days ago"}
        </h2>
        <p class="note">
          {DATE.format(new Date(day))}.{" "}
          {age > 1 &&
            `Yesterday’s is still being hunted further west, and is shown from ${TIME.format(closeOf(daysBefore(now, 1)))}.`}
        </p>
      </div>
      <Problem>{error ? describeError(error) : ""}</Problem>
      {puzzle && (puzzle.ships ? <Solution puzzle={puzzle} /> : <p class="card">{describeUnshown(puzzle)}</p>)}
    </section>
  );
}

/** A puzzle that was played and shows no fleet is still open by the server's clock, whatever this device's says. */
function describeUnshown({ played, par, closesAt }: PuzzleView): string {
  return played === 0 && par === null
    ? "Nobody played that day."
    : `It is shown from ${TIME.format(new Date(closesAt))}.`;
}

function Solution({ puzzle }: { readonly puzzle: PuzzleView }): VNode {
  const { preset, ships, par, played, solved, scores, leaders } = puzzle;
  const where = ships?.map(({ name, cells }) => `${name} from ${cells[0]} to ${cells.at(-1)}`).join(", ");
  return (
    <div class="card solution">
      <BoardPicture rules={PRESETS[preset].rules} ships={ships ?? []} label={where ?? ""} />
      <div class="stack">
        <p>
          {solved} of {plural(played, "finished game")} sank it. {par !== null && `Par was ${plural(par, "shot")}. `}
          {scores.length > 0 && `The best took ${scores[0].shots}.`}
        </p>
        <ol class="leaders">
          {leaders.slice(0, LEADERS_SHOWN).map(({ rank, handle, shots }) => (
            <li key={handle} value={rank}>
              <Handle handle={handle} /> {plural(shots, "shot")}
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
