import type { VNode } from "preact";
import type { PuzzleView } from "../../../client/index.ts";
import { closeOf, DAILY } from "../../../competition/puzzle.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { formatDay } from "../../language/format.ts";
import { BoardPicture } from "../games/pictures.tsx";
import { Handle } from "../players/names.tsx";
import { api } from "../server.ts";
import { Problem } from "../ui/controls.tsx";
import { describeError } from "../ui/errors.ts";
import { useLoad } from "../ui/hooks.ts";
import { formatDate } from "../words/format.ts";
import { say } from "../words/say.ts";
import { daysBefore, lastClosedDay } from "./days.ts";
import { useServerTime } from "./server-time.ts";

const LEADERS_SHOWN = 5;
const TIME = { weekday: "long", hour: "numeric", minute: "2-digit" } as const;

/** The newest puzzle that has closed, with its fleet and how people did. */
export function ClosedPuzzle(): VNode {
  const { value: now, error: timeError } = useServerTime();
  const day = now && lastClosedDay(now);
  const { value: puzzle, error = timeError } = useLoad<PuzzleView>(
    async (show, signal) => day && show((await api.puzzle(DAILY, { day, signal })).puzzle),
    [day],
  );
  if (!now || !puzzle) return <Problem>{error ? describeError(error) : ""}</Problem>;
  const yesterday = daysBefore(now, 1);
  return (
    <section class="stack" aria-labelledby="closed-puzzle">
      <div>
        <h2 id="closed-puzzle" class="small">
          {say(day === yesterday ? "daily.yesterday" : "daily.earlier")}
        </h2>
        <p class="note">{formatDay(puzzle.day, say, { dateStyle: "full" })}</p>
        {day !== yesterday && (
          <p class="note">{say("daily.stillOpen", { time: formatDate(closeOf(yesterday), TIME) })}</p>
        )}
      </div>
      {puzzle.ships ? <Solution puzzle={puzzle} /> : <p class="card">{say("daily.unplayed")}</p>}
    </section>
  );
}

function Solution({ puzzle }: { readonly puzzle: PuzzleView }): VNode {
  const { preset, par, played, solved, scores, leaders } = puzzle;
  const ships = puzzle.ships ?? [];
  const places = ships.map(({ name, cells }) =>
    say("daily.ship", {
      ship: say.named("ship", name),
      from: say.cell(cells[0]),
      to: say.cell(cells[cells.length - 1]),
    }),
  );
  return (
    <div class="card solution">
      <BoardPicture rules={PRESETS[preset].rules} ships={ships} label={say.list(places)} />
      <div class="stack">
        <p>
          {say("daily.solved", { solved, played })} {par !== null && say("daily.par", { count: par })}{" "}
          {scores.length > 0 && say("daily.best", { count: scores[0].shots })}
        </p>
        <ol class="leaders">
          {leaders.slice(0, LEADERS_SHOWN).map(({ rank, handle, name, shots }) => (
            <li key={handle} value={rank}>
              <Handle handle={handle} name={name} /> {say("site.shots", { count: shots })}
            </li>
          ))}
        </ol>
      </div>
    </div>
  );
}
