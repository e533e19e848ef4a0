import type { GameView, Shot } from "../../client/index.ts";
import { firesSalvos, tellsTotals } from "../../domain/rules/traits.ts";
import { describeRules, describeShot, nameOf } from "../../domain/words/describe.ts";
import { lastMove } from "../element/moves.ts";
import { isPlacing, parts } from "../element/parts.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { type Child, h, type Markup } from "./dom.ts";
import type { Frame } from "./frame.ts";
import { type Status, sayOfSeat, sayWithName, statusBox } from "./status-box.ts";

/** About as many letters as the status has room for on a phone. */
const ROOM_FOR_RULES = 100;

/** `ofReplay` is what a replay says of its step. */
export function gameStatus(session: Session, frame: Frame, ofReplay?: Status): Markup {
  const { say } = frame;
  const [headline, detail] = ofReplay ?? statusOf(session, frame);
  const urgent = session.outage ?? session.notice;
  const usual = [parts.meeting?.latestPhrase(session, say), detail].flat();
  return statusBox([headline, urgent ? say(urgent.key, urgent.slots) : usual], parts.variants?.chips(session, say));
}

/** Before the first shot the status has the rules, unless they are too long for it. Then they stand open here. */
export function rulesView({ game, shots }: Session, say: Say): Child {
  const rules = describeRules(game, say);
  const isShown = game.status !== "finished" && (shots.length > 0 || rules.length > ROOM_FOR_RULES);
  return isShown && h("details.note", { open: !shots[0] }, h("summary", {}, say("rules")), rules);
}

function statusOf(session: Session, frame: Frame): Status {
  const { say } = frame;
  const { game, hint, shots } = session;
  const { you, turn, status } = game;
  if (status === "finished")
    return parts.puzzle?.statusOf(session, frame) ?? parts.ending?.statusOf(session, say) ?? [say("result.over")];
  const rules = describeRules(game, say);
  const briefing = rules.length > ROOM_FOR_RULES ? say("rules.below") : rules;
  if (turn === null) {
    const [waiting, company] = parts.meeting?.waitingStatus(session, frame) ?? [];
    if (isPlacing(game) && parts.placing) return parts.placing.statusOf(session, say, company);
    return [waiting ?? say("loading"), `${company ?? ""} ${briefing}`];
  }
  return [
    turn === you
      ? say(firesSalvos(game.rules) ? "turn.salvo" : "turn.yours", { count: game.shotsDue })
      : sayWithName(say, "turn.theirs", nameOf(game, turn, say)),
    hint ? say("hintGiven", { at: say.cell(hint.at) }) : shots[0] ? lastMoves(game, shots, say) : briefing,
  ];
}

/** Each side's latest move, the newer one last. */
function lastMoves(game: GameView, shots: readonly Shot[], say: Say): Child[] {
  const latest = shots[shots.length - 1].seat;
  return [1 - latest, latest].flatMap((seat) => {
    const move = lastMove(game, shots, seat);
    const told = tellsTotals(game.rules)
      ? parts.notepad?.describeSalvos(move, say)
      : move.map((shot) => describeShot(shot, say));
    return told?.[0] ? [...sayOfSeat(say, "move", game, seat, { shots: told.join(say("move.separator")) }), " "] : [];
  });
}
