// The view of a game: its status, its boards and its buttons. It draws a game in play by itself, and asks the parts
// that have loaded (see element/parts.ts) for everything before, after and beside that.
import type { GameView } from "../../client/index.ts";
import { describeRules } from "../../domain/words/describe.ts";
import { isPlacing, parts } from "../element/parts.ts";
import type { Say } from "../element/say.ts";
import { isStorageBlocked } from "../element/seat-storage.ts";
import type { Session } from "../element/session.ts";
import { boardView } from "./boards.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import type { Frame } from "./frame.ts";
import { gameStatus } from "./status.ts";

export function gameView(session: Session, frame: Frame): Markup {
  const { game, shots, hint, source } = session;
  const { status, you } = game;
  const { say } = frame;
  const isOver = status === "finished";
  const placing = isPlacing(game) ? parts.placing?.placingView(session, say) : undefined;
  const ending = isOver ? parts.ending?.endingView(session, frame) : undefined;
  const moment = ending?.moment ?? { game, shots, odds: hint && { ...hint, seat: 1 - Number(you) } };
  const boards = placing ? [placing.board] : seatsToDraw(game).map((seat) => boardView(session, moment, seat, say));

  return h(
    "div",
    { class: `game boards-${boards.length}`, "data-busy": session.busy, onkeydown: placing?.onkeydown },
    gameStatus(session, say, ending?.moment?.status),
    boards[0],
    boards[1],
    h(
      "div.panel",
      {},
      parts.meeting?.inviteView(session, frame),
      parts.puzzleEnd?.resultsView(session, frame),
      h(
        "div.actions",
        {},
        placing?.buttons,
        source && (isOver ? ending?.buttons : playButtons(session, say)),
        parts.meeting?.meetingButtons(session, frame),
        !session.conceding && frame.goBack,
        h("slot", { name: "extra" }),
      ),
      placing?.ships ?? ending?.replay,
      !isOver && you !== null && isStorageBlocked() && h("p.note", {}, say("notSaving")),
    ),
    parts.notepad?.notepadView(session, moment.shots, say),
    ending?.review,
    !isOver && shots[0] && h("details.note", {}, h("summary", {}, say("rules")), describeRules(game, say)),
  );
}

/** The one to fire at comes first. Before play there is only your own to see. */
function seatsToDraw({ status, you, opponent, seats }: GameView): number[] {
  if (opponent === "none") return [1];
  if (status === "playing" || (status === "finished" && seats.every((seat) => seat?.board)))
    return [1 - (you ?? 0), you ?? 0];
  return status === "finished" || you === null ? [] : [you];
}

function playButtons(session: Session, say: Say): Child[] {
  const { game, salvo } = session;
  const { you, status, rules } = game;
  if (you === null) return [h("span.note", {}, say("watching"))];
  if (status === "waiting") return [];
  // The way out comes first, where a second click or tap would land.
  if (session.conceding) {
    const concede = button(say("reallyConcede"), () => session.send((seat) => seat.concede()), { class: "warning" });
    return [button(say("keepPlaying"), () => session.change(), { key: "concede" }), concede];
  }

  const count = game.turn === you ? game.shotsDue : 0;
  const isLoaded = count > 0 && salvo.length === count;
  const fire = (): unknown => isLoaded && session.send((seat) => seat.salvo(salvo));
  const hint = (): unknown =>
    session.send(async (seat) => {
      session.hint = await seat.hint();
      return session;
    });
  const isPlaying = status === "playing";
  return [
    button(say("concede"), () => session.change(() => (session.conceding = true)), { key: "concede" }),
    isPlaying && rules.hints && button(say("hint"), hint),
    isPlaying && rules.cheat && !game.cheated && button(say("cheat"), () => session.send((seat) => seat.cheat())),
    isPlaying &&
      rules.turn === "salvo" &&
      button(say(count ? "fireSalvo" : "fire", { picked: salvo.length, count }), fire, {
        key: "fire",
        class: "primary fire",
        "aria-disabled": !isLoaded,
      }),
  ];
}
