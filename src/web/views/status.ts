import type { GameView, Shot } from "../../client/index.ts";
import { describeRules, describeShot, nameOf } from "../../domain/words/describe.ts";
import { lastMove } from "../element/moves.ts";
import { isPlacing, parts } from "../element/parts.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { type Child, h, type Markup, render } from "./dom.ts";
import { type Status, sayWithName, statusBox } from "./status-box.ts";

/** `ofReplay` is what a replay says of its step. */
export function gameStatus(session: Session, say: Say, ofReplay?: Status): Markup {
  const { game } = session;
  const { you, turn, seats } = game;
  const [headline, detail] = ofReplay ?? statusOf(session, say);
  const urgent = session.outage ?? session.notice;
  const count = seats[you ?? turn ?? 0]?.shotsLeft ?? null;
  const isLastRound = turn !== null && seats[turn]?.board?.shipsLeft === 0;
  return statusBox(
    [headline, urgent ? say(urgent.key, urgent.slots) : detail],
    isLastRound && h("span.chip.warning", {}, say("lastRound")),
    count !== null && !ofReplay && h("span.chip", {}, say("shotsLeft", { count })),
    game.deadline && h("span.chip", { role: "timer" }),
  );
}

/** It touches the clock alone, so that a tick redraws nothing else. */
export function showTimeLeft(root: ShadowRoot, session: Session | undefined, say: Say): void {
  const timer = root.querySelector("[role=timer]");
  if (!timer || !session?.game.deadline) return;
  const seconds = Math.max(0, Math.ceil((Date.parse(session.game.deadline) - Date.now() - session.skew) / 1000));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  render(timer, [say(seconds < 7200 ? "timeLeft" : "hoursLeft", { time, count: Math.floor(seconds / 3600) })]);
  timer.classList.toggle("warning", seconds <= 10);
}

function statusOf(session: Session, say: Say): Status {
  const { game, hint, shots } = session;
  const { you, turn, status } = game;
  if (status === "finished")
    return parts.puzzleEnd?.statusOf(session, say) ?? parts.ending?.statusOf(session, say) ?? [say("result.over")];
  if (turn === null) {
    const [waiting, company] = parts.meeting?.waitingStatus(session, say) ?? [];
    if (isPlacing(game) && parts.placing) return parts.placing.statusOf(session, say, company);
    return [waiting ?? say("loading"), `${company ?? ""} ${describeRules(game, say)}`];
  }
  return [
    turn === you
      ? say(game.rules.turn === "salvo" ? "turn.salvo" : "turn.yours", { count: game.shotsDue })
      : sayWithName(say, "turn.theirs", nameOf(game, turn, say)),
    hint ? say("hintGiven", { at: hint.at }) : shots[0] ? lastMoves(game, shots, say) : describeRules(game, say),
  ];
}

/** Each side's latest move, the newer one last. */
function lastMoves(game: GameView, shots: readonly Shot[], say: Say): Child[] {
  const latest = shots[shots.length - 1].seat;
  return [1 - latest, latest].flatMap((seat) => {
    const move = lastMove(game, shots, seat);
    const told =
      game.rules.report === "salvo"
        ? parts.notepad?.describeSalvos(move, say)
        : move.map((shot) => describeShot(shot, say));
    const key = seat === game.you ? "move.yours" : "move.theirs";
    return told?.[0] ? [...sayWithName(say, key, nameOf(game, seat, say), { shots: told.join("; ") }), " "] : [];
  });
}
