// A day's scores and leaders, under a finished puzzle.
import type { PuzzleView } from "../../../client/index.ts";
import type { Say } from "../../element/say.ts";
import { formatDay } from "../../language/format.ts";
import { type Child, h, type Markup } from "../../views/dom.ts";
import { barsOf, rankAmong } from "./score.ts";

const LEADERS_SHOWN = 10;

export function scoresView(puzzle: PuzzleView, score: number | undefined, isToday: boolean, say: Say): Child[] {
  const { day, solved, played } = puzzle;
  const bars = barsOf(puzzle, score);
  const tallest = Math.max(1, ...bars.map(({ games }) => games));
  const columns = bars.map(({ least, most, games, isOwn, isPar }) =>
    h(
      "div",
      {
        class: `${isOwn ? "you" : ""} ${isPar ? "par" : ""}`,
        title: `${least === most ? least : `${least}–${most}`}: ${games}`,
      },
      h("i", { style: `--share:${games / tallest}` }, isOwn && h("span", {}, say("puzzle.you"))),
      isPar && h("small", {}, say("puzzle.parMark")),
    ),
  );
  const [least, most] = [bars[0]?.least, bars.at(-1)?.most];
  return [
    h("b", {}, say(isToday ? "puzzle.scores" : "puzzle.oldScores", { day: formatDay(day, say) })),
    bars.length > 0 &&
      h(
        "div.plot",
        { role: "img", "aria-label": say("puzzle.plot", { least, most }) },
        h("small", {}, `${least}`),
        columns,
        h("small", {}, `${most}`),
      ),
    h(
      "p.note",
      {},
      score ? `${say("puzzle.rank", rankAmong(puzzle, score))} ` : "",
      say("puzzle.played", { solved, count: played }),
    ),
  ];
}

/** The first few, and the player's own line wherever it is. */
export function leadersView({ leaders }: PuzzleView, player: string | null | undefined, say: Say): Markup[] {
  const lines = leaders
    .filter(({ handle }, index) => index < LEADERS_SHOWN || handle === player)
    .map(({ rank, handle, name, shots }) =>
      h(
        "li",
        { class: handle === player && "you" },
        h("span", {}, `${rank}`),
        h("bdi", {}, name),
        h("span", {}, say("puzzle.leader", { count: shots })),
      ),
    );
  return [h("b", {}, say("puzzle.leaders")), lines[0] ? h("ol", {}, lines) : h("p.note", {}, say("puzzle.noLeaders"))];
}
