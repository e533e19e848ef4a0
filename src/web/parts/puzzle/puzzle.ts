// The part for a daily puzzle: its date, par and streak, and at its end the scores and Share.

import { addressToShare, replaceLink } from "../../element/page-address.ts";
import type { Say } from "../../element/say.ts";
import type { Session } from "../../element/session.ts";
import { formatDay } from "../../language/format.ts";
import { button, type Child, h, PRIMARY } from "../../views/dom.ts";
import type { Frame } from "../../views/frame.ts";
import type { Status } from "../../views/status-box.ts";
import { copy } from "../clipboard.ts";
import { type History, minutesToNext } from "./days.ts";
import { shareText } from "./score.ts";
import { leadersView, scoresView } from "./scores-view.ts";
import { nowOf, type Standing, standingOf, streakIn } from "./standing.ts";
import { missedDays, offerPuzzle } from "./start.ts";

export { PUZZLE_END_STRINGS as sentences, PUZZLE_STRINGS as strings } from "../../element/strings.ts";
export { default as styles } from "./puzzle.css";
export { offerPuzzle };

const DAYS_SHOWN = 30;

/** Whether Share could use the clipboard. */
const copied = new WeakMap<Session, boolean>();

export function statusOf(session: Session, { say, stage }: Frame): Status | undefined {
  const standing = standingOf(session, stage);
  if (!standing) return undefined;
  const { score: count, isLate, puzzle } = standing;
  const headline = count ? say("puzzle.solved", { count }) : say("puzzle.unsolved");
  const par = puzzle?.par;
  if (isLate) return [headline, say("puzzle.late")];
  if (!count || !par) return [headline, par ? say("puzzle.par", { par }) : ""];
  const key = count === par ? "puzzle.level" : count < par ? "puzzle.under" : "puzzle.over";
  return [headline, say(key, { par, count: Math.abs(count - par) })];
}

export function puzzleView(session: Session, frame: Frame): Child {
  const { say, stage } = frame;
  const standing = standingOf(session, stage);
  const { preset, puzzle: id, seats } = session.game;
  if (!standing || !id) return null;
  const { isOver, isLate, score, puzzle } = standing;
  const minutes = minutesToNext(id.day, nowOf(session));
  const playToday = (): void => {
    replaceLink(stage.element);
    stage.run((signal) => offerPuzzle(stage, signal, { name: id.name, preset }));
  };

  return h(
    "div.puzzle",
    { part: "puzzle" },
    h("b", {}, say("puzzle.date", { day: formatDay(id.day, say) })),
    h("p", {}, describeStanding(session, standing, minutes, say)),
    minutes <= 0 && h("div.actions", {}, button(say("puzzle.playNext"), playToday)),
    isOver && session.game.you === 0 && shareView(session, standing, frame),
    isOver && puzzle === null && h("p.note", {}, say("puzzle.noScores")),
    isOver && puzzle && scoresView(puzzle, isLate ? undefined : score, minutes > 0, say),
    // Only a closed server records leaders.
    isOver && puzzle && (stage.isClosed || puzzle.leaders.length > 0) && leadersView(puzzle, seats[0]?.player, say),
    historyView(standing.history, isOver ? undefined : id.day, say),
  );
}

function describeStanding(session: Session, standing: Standing, minutes: number, say: Say): string {
  const { isOver, puzzle } = standing;
  const streak = streakIn(standing, session);
  const missed = missedDays.get(session);
  const hasClosed = nowOf(session) >= Date.parse(`${session.game.puzzle?.closesAt}`);
  return [
    missed && say("puzzle.missed", { day: formatDay(missed, say) }),
    !isOver && minutes <= 0 && say(hasClosed ? "puzzle.closed" : "puzzle.stillOpen"),
    !isOver && puzzle && (puzzle.par ? say("puzzle.par", { par: puzzle.par }) : say("puzzle.noPar")),
    streak > 0 && say("puzzle.streak", { count: streak }),
    isOver && minutes > 0 && say("puzzle.next", { hours: Math.floor(minutes / 60), minutes: minutes % 60 }),
  ]
    .filter(Boolean)
    .join(" ");
}

function shareView(session: Session, { score, puzzle }: Standing, { say, stage }: Frame): Child {
  const { game, shots } = session;
  if (!game.puzzle) return null;
  const link = addressToShare(stage.attributes["share-url"]);
  const text = shareText({ ...game.puzzle, shots, score, par: puzzle?.par, link }, say);
  const share = async (): Promise<void> => {
    const isCopied = await copy(text);
    session.change(() => copied.set(session, isCopied));
  };
  const onfocus = ({ target }: Event): void => (target as HTMLTextAreaElement).select();
  return h(
    "div.actions",
    {},
    button(say("puzzle.share"), share, PRIMARY),
    h("span.note", { "aria-live": "polite" }, copied.get(session) && say("puzzle.copied")),
    copied.get(session) === false &&
      h("label", {}, say("puzzle.copyByHand"), h("textarea", { readonly: true, rows: 8, value: text, onfocus })),
  );
}

/** `underWay` is a day that has no result yet. */
function historyView(history: History, underWay: string | undefined, say: Say): Child {
  const days = Object.keys(history).filter((day) => day !== underWay);
  const lines = days
    .sort()
    .reverse()
    .slice(0, DAYS_SHOWN)
    .map((day) => {
      const count = history[day];
      const result = count ? say("puzzle.leader", { count }) : say("puzzle.unsolved");
      return h("li", {}, h("span", {}, formatDay(day, say)), h("span", {}, result));
    });
  return lines[0] && h("details.days", {}, h("summary.note", {}, say("puzzle.history")), h("ol", {}, lines));
}
