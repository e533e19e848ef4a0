// The part for the end of a daily puzzle: the score against par, today's scores and leaders, the streak, and Share.
import type { GameView, PuzzleView } from "../../client/index.ts";
import { call } from "../../client/transport/call.ts";
import { backOff } from "../../client/transport/retry.ts";
import { outcomeOf } from "../../domain/game/outcome.ts";
import { barsOf, minutesToNext, nextStreak, rankAmong, type Streak, shareText } from "../element/puzzle-score.ts";
import type { Say } from "../element/say.ts";
import { recall, remember } from "../element/seat-storage.ts";
import type { Session } from "../element/session.ts";
import { button, type Child, h, type Markup, PRIMARY } from "./dom.ts";
import type { Frame } from "./frame.ts";
import type { Status } from "./status-box.ts";

export { PUZZLE_STRINGS as strings } from "../element/strings.ts";
export { default as styles } from "./puzzle-end.css";

interface Results {
  readonly streak: number;
  /** What the server last said of the puzzle, or `null` if it has not answered. */
  puzzle?: PuzzleView | null;
  /** Whether Share could use the clipboard. */
  copied?: boolean;
}

/** A result and the par reach the puzzle a moment after a game, so it is read again after each of these pauses. */
const REREAD_SECONDS = [2, 5];
const LEADERS_SHOWN = 10;

const results = new WeakMap<Session, Results>();

function resultsOf(session: Session): Results | undefined {
  const { game, source } = session;
  if (!game.puzzle || game.status !== "finished" || !source) return undefined;
  let known = results.get(session);
  if (!known) {
    const name = `battleship streak ${source.url} ${game.puzzle.name}/${game.preset}`;
    const streak = game.you === 0 && scoreOf(game) ? nextStreak(recall<Streak>(name), game.puzzle.day) : undefined;
    if (streak) remember(name, streak);
    known = { streak: streak?.lastDay === game.puzzle.day ? streak.days : 0 };
    results.set(session, known);
    void keepCurrent(session, known, source.url, [game.puzzle.name, game.preset, game.puzzle.day]);
  }
  return known;
}

/** Reads the scores, and then only keeps the time to the next puzzle fresh, unless they are still to be had. */
async function keepCurrent(session: Session, known: Results, url: string, params: string[]): Promise<void> {
  const { signal } = session;
  for (let round = 0; !signal.aborted; round++) {
    if (round <= REREAD_SECONDS.length || !known.puzzle) {
      const reading = call({ url, retries: 1 }, "GET /puzzles/{name}/{preset}/{day}", { params, signal });
      known.puzzle = (await reading.catch(() => {}))?.puzzle ?? known.puzzle ?? null;
    }
    session.host.changed();
    await backOff(0, REREAD_SECONDS[round] ?? 30, signal);
  }
}

/** The shots that solved it, if they did. */
function scoreOf(game: GameView): number | undefined {
  const outcome = outcomeOf(game);
  const [seat] = game.seats;
  return seat && outcome?.kind === "win" && outcome.winner === 0 ? seat.hits + seat.misses : undefined;
}

export function statusOf(session: Session, say: Say): Status | undefined {
  const known = resultsOf(session);
  if (!known) return undefined;
  const count = scoreOf(session.game);
  const par = known.puzzle?.par;
  if (!count) return [say("puzzle.unsolved"), par ? say("puzzle.par", { par }) : ""];
  const key = count === par ? "puzzle.level" : count < Number(par) ? "puzzle.under" : "puzzle.over";
  return [say("puzzle.solved", { count }), par ? say(key, { par, count: Math.abs(count - par) }) : ""];
}

export function resultsView(session: Session, { say, linkTo, resume }: Frame): Child {
  const known = resultsOf(session);
  const { game, shots } = session;
  if (!known || !game.puzzle) return null;
  const { puzzle, streak, copied } = known;
  const score = scoreOf(game);
  const minutes = minutesToNext(game.puzzle.day, new Date());
  const text = shareText({ ...game.puzzle, shots, score, par: puzzle?.par, link: linkTo() }, say);
  const share = async (): Promise<void> => {
    // A page served over plain HTTP has no clipboard.
    const copy = async (): Promise<void> => navigator.clipboard.writeText(text);
    known.copied = await copy().then(
      () => true,
      () => false,
    );
    session.host.changed();
  };
  const onfocus = ({ target }: Event): void => (target as HTMLTextAreaElement).select();

  return h(
    "div.puzzle",
    { part: "puzzle" },
    h(
      "div.actions",
      {},
      game.you === 0 && button(say("puzzle.share"), share, PRIMARY),
      minutes <= 0 && button(say("puzzle.playNext"), resume),
      h("span.note", { "aria-live": "polite" }, copied && say("puzzle.copied")),
    ),
    copied === false &&
      h("label", {}, say("puzzle.copyByHand"), h("textarea", { readonly: true, rows: 8, value: text, onfocus })),
    h(
      "p",
      {},
      streak > 0 && `${say("puzzle.streak", { count: streak })} `,
      minutes > 0 && say("puzzle.next", { hours: Math.floor(minutes / 60), minutes: minutes % 60 }),
    ),
    puzzle === null && h("p.note", {}, say("puzzle.noScores")),
    puzzle && [...scoresView(puzzle, score, say), ...leadersView(puzzle, game.seats[0]?.player, say)],
  );
}

function scoresView(puzzle: PuzzleView, score: number | undefined, say: Say): Child[] {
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
    h("b", {}, say(minutesToNext(day, new Date()) > 0 ? "puzzle.scores" : "puzzle.oldScores", { day })),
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
function leadersView({ leaders }: PuzzleView, player: string | null | undefined, say: Say): Markup[] {
  const lines = leaders
    .filter(({ handle }, index) => index < LEADERS_SHOWN || handle === player)
    .map(({ rank, handle, shots }) =>
      h(
        "li",
        { class: handle === player && "you" },
        h("span", {}, `${rank}`),
        h("bdi", {}, handle),
        h("span", {}, say("puzzle.leader", { count: shots })),
      ),
    );
  return [h("b", {}, say("puzzle.leaders")), lines[0] ? h("ol", {}, lines) : h("p.note", {}, say("puzzle.noLeaders"))];
}
