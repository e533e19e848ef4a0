import type { GameReply, GameView } from "../../../client/index.ts";
import { learnsFleets, nameOf } from "../../../domain/words/describe.ts";
import { defaultFleet, pinnedGame } from "../../element/attributes.ts";
import type { Say } from "../../element/say.ts";
import type { Session } from "../../element/session.ts";
import type { Stage } from "../../element/stage.ts";
import { button, type Child, PRIMARY } from "../../views/dom.ts";
import type { Frame } from "../../views/frame.ts";
import { takeRematch } from "./follow-rematch.ts";

/** How the offer of a rematch stands, if there has been one and it was not taken up. */
export function describeOffer(
  { game, next, saved, source }: Pick<Session, "game" | "next" | "saved" | "source">,
  say: Say,
): string {
  if (!next) return source && game.you !== null && learnsFleets(game) ? say("rematch.remembers") : "";
  if (!next.seats.includes(null)) return "";
  const offerer = next.seats[0] ? 0 : 1;
  const isOwn = offerer === game.you;
  const name = nameOf(game, isOwn ? 1 - offerer : offerer, say);
  if (next.status === "waiting") return say(isOwn ? "rematch.youOffered" : "rematch.theyOffer", { name });
  if (next.reason === "unmatched") return say("rematch.lapsed");
  if (game.you === null) return say("rematch.calledOff");
  // The server does not say who called it off, but this browser knows whether it did.
  if (saved.calledOff === true || saved.calledOff === next.id)
    return say(isOwn ? "rematch.youWithdrew" : "rematch.youDeclined");
  return say(isOwn ? "rematch.theyDeclined" : "rematch.theyWithdrew", { name });
}

export function rematchButtons(session: Session, { say, stage }: Frame): Child[] {
  const { game, next, saved } = session;
  const { you, rematch, opponent } = game;
  if (next && !next.seats.includes(null))
    return [
      button(say(you === null ? "rematch.watch" : "rematch.go"), () => showRematch(session, next.id, stage), PRIMARY),
    ];
  if (you === null || game.puzzle || game.seats.includes(null) || (rematch && !next)) return [];

  // In a tournament the next game matters more than a rematch does.
  const props = { part: "rematch", ...(!game.tournament && PRIMARY) };
  const send = (request: Parameters<Session["send"]>[0]): unknown =>
    session.send(async (seat, source): Promise<GameReply> => {
      takeRematch(session, (await request(seat, source)).game, true);
      return session;
    });
  const play = (label: string): Child =>
    button(
      label,
      () => send((seat) => seat.rematch(saved.fleet ?? defaultFleet(game), { again: next?.status !== "waiting" })),
      props,
    );
  const callOff = (label: string, { id }: GameView): Child =>
    button(label, () =>
      send((_, source) => {
        session.save({ calledOff: id });
        return source.seatIn(id).cancel();
      }),
    );
  if (next?.status !== "waiting") return [play(say(opponent === "none" ? "rematch.solo" : "rematch.offer"))];
  if (next.seats[you]) return [callOff(say("rematch.withdraw"), next)];
  return [play(say("rematch.accept")), callOff(say("rematch.decline"), next)];
}

/** On an element with the `game` attribute, a reload comes back to the rematch and not to the game that it names. */
function showRematch(session: Session, id: string, stage: Stage): void {
  const { game, saved, source } = session;
  const pinned = pinnedGame(stage.attributes)?.id;
  if (pinned && [game.id, saved.rematchOf].includes(pinned)) session.save({ rematchOf: pinned }, id);
  stage.run((signal) => stage.open({ id, token: source?.lentToken }, signal));
}
