// The view of a game: its status, its boards and its buttons. It draws a game in play by itself, and asks the parts
// that have loaded (see element/parts.ts) for everything before, after and beside that.
import type { GameView } from "../../client/index.ts";
import { isPlacing, parts } from "../element/parts.ts";
import type { Say } from "../element/say.ts";
import { isStorageBlocked } from "../element/seat-storage.ts";
import type { Session } from "../element/session.ts";
import { boardView } from "./boards.ts";
import { button, type Child, h, type Markup } from "./dom.ts";
import type { Frame } from "./frame.ts";
import { gameStatus, rulesView } from "./status.ts";

export function gameView(session: Session, frame: Frame): Markup {
  const { game, shots, hint, source } = session;
  const { status, you } = game;
  const { say } = frame;
  const isOver = status === "finished";
  const placing = isPlacing(game) ? parts.placing?.placingView(session, say) : undefined;
  const ending = isOver ? parts.ending?.endingView(session, frame) : undefined;
  const moment = ending?.moment ?? { game, shots, odds: hint && { ...hint, seat: 1 - Number(you) } };
  const boards = placing ? [placing.board] : seatsToDraw(game).map((seat) => boardView(session, moment, seat, say));
  const onkeydown = (event: KeyboardEvent): void => {
    placing?.onkeydown(event);
    if (event.key !== "Escape" || !session.conceding) return;
    // A dialog that holds the element must not close along with the question.
    event.preventDefault();
    session.change();
  };

  return h(
    "div",
    { class: `game boards-${boards.length}`, "data-busy": session.busy, onkeydown },
    gameStatus(session, frame, ending?.moment?.status),
    boards[0],
    boards[1],
    h(
      "div.panel",
      {},
      parts.meeting?.inviteView(session, frame),
      parts.puzzle?.puzzleView(session, frame),
      h(
        "div.actions",
        {},
        placing?.buttons,
        source && (isOver ? ending?.buttons : playButtons(session, say)),
        parts.meeting?.meetingButtons(session, frame),
        !session.conceding && frame.goBack,
        parts.sound?.soundSwitch(session, frame),
        h("slot", { name: "extra" }),
      ),
      placing?.ships ?? ending?.replay,
      !isOver && you !== null && isStorageBlocked() && h("p.note", {}, say("notSaving")),
    ),
    parts.ending?.scoreView(session, say),
    parts.meeting?.companyView(session, say),
    rulesView(session, say),
    parts.notepad?.notepadView(session, moment.shots, say),
    ending?.review,
    parts.log?.logView(session, say),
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
  const { you, status } = session.game;
  if (you === null) return [h("span.note", {}, say("watching"))];
  if (status === "waiting") return [];
  // The way out comes first, where a second click or tap would land.
  if (session.conceding) {
    const concede = button(say("reallyConcede"), () => session.send((seat) => seat.concede()), { class: "warning" });
    return [button(say("keepPlaying"), () => session.change(), { key: "concede" }), concede];
  }
  return [
    button(say("concede"), () => session.change(() => (session.conceding = true)), { key: "concede" }),
    ...((status === "playing" && parts.variants?.playButtons(session, say)) || []),
  ];
}
