// The part for the log: every turn of a game with what was told of it, and what the players said between.
import type { GameEvent, GameView, Shot } from "../../client/index.ts";
import { tellsTotals } from "../../domain/rules/traits.ts";
import { describeSalvo, describeShot } from "../../domain/words/describe.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { type Child, h, type Markup } from "../views/dom.ts";
import { sayOfSeat } from "../views/status-box.ts";
import { isMuted, type Said } from "./meeting/phrases.ts";

export { LOG_STRINGS as strings } from "../element/strings.ts";
export { default as styles } from "./log.css";

interface Turn {
  readonly seat: number;
  /** Each seat counts its own turns, from 1. */
  readonly number: number;
  readonly shots: Shot[];
}

/** Oldest first. In a solo game each shot is a turn, and so is each salvo that is told as its totals. */
function entriesOf({ opponent }: GameView, events: readonly GameEvent[]): (Turn | Said)[] {
  const entries: (Turn | Said)[] = [];
  const counts = [0, 0];
  let turn: Turn | undefined;
  for (const event of events) {
    if (event.type === "said") entries.push(event);
    if (event.type !== "shot") continue;
    const { seat } = event;
    if (turn?.seat !== seat || opponent === "none" || turn.shots.at(-1)?.salvo) {
      turn = { seat, number: ++counts[seat], shots: [] };
      entries.push(turn);
    }
    turn.shots.push(event);
  }
  return entries;
}

function describeTurn({ shots }: Turn, { rules }: GameView, say: Say): string {
  const totals = tellsTotals(rules) && shots.at(-1)?.salvo;
  if (!totals) return shots.map((shot) => describeShot(shot, say)).join(say("move.separator"));
  const cells = shots.map(({ at }) => say.cell(at)).join(" ");
  return say("notepad.entry", { cells, totals: describeSalvo(totals, say) });
}

export function logView({ game, events }: Session, say: Say): Child {
  const hidesPhrases = isMuted();
  const entries = entriesOf(game, events).filter((entry) => "shots" in entry || !hidesPhrases);
  const line = (entry: Turn | Said): Markup => {
    const isTurn = "shots" in entry;
    const words = isTurn
      ? sayOfSeat(say, "move", game, entry.seat, { shots: describeTurn(entry, game, say) })
      : sayOfSeat(say, "said", game, entry.seat, { phrase: say(`phrase.${entry.phrase}`) });
    const classes = `${entry.seat === (game.you ?? 0) ? "near" : ""} ${isTurn ? "" : "said"}`;
    return h("li", { class: classes }, h("b", {}, isTurn && String(entry.number)), h("span", {}, words));
  };
  return (
    entries.length > 0 &&
    h(
      "details.log",
      { part: "log", open: true },
      h("summary.note", {}, say("log.title")),
      // The newest is first, so that it is in view with no scrolling.
      h("ol", { tabindex: 0, "aria-label": say("log.title") }, entries.map(line).reverse()),
    )
  );
}
