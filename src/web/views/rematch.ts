import type { GameReply, GameView } from "../../client/index.ts";
import { learnsFleets, nameOf } from "../../domain/words/describe.ts";
import { defaultFleet } from "../element/attributes.ts";
import { takeRematch } from "../element/follow-rematch.ts";
import type { Say } from "../element/say.ts";
import type { Session } from "../element/session.ts";
import { button, type Child, PRIMARY } from "./dom.ts";
import type { Frame } from "./frame.ts";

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
  if (saved.calledOff) return say(isOwn ? "rematch.youWithdrew" : "rematch.youDeclined");
  return say(isOwn ? "rematch.theyDeclined" : "rematch.theyWithdrew", { name });
}

export function rematchButtons(session: Session, { say, showRematch }: Frame): Child[] {
  const { game, next, saved } = session;
  const { you, rematch, opponent } = game;
  if (next && !next.seats.includes(null))
    return [button(say(you === null ? "rematch.watch" : "rematch.go"), () => showRematch(next.id), PRIMARY)];
  if (you === null || game.puzzle || game.seats.includes(null) || (rematch && next?.status !== "waiting")) return [];

  // In a tournament the next game matters more than a rematch does.
  const props = { part: "rematch", ...(!game.tournament && PRIMARY) };
  const send = (request: Parameters<Session["send"]>[0]): unknown =>
    session.send(async (seat, source): Promise<GameReply> => {
      takeRematch(session, (await request(seat, source)).game, true);
      return session;
    });
  const play = (label: string): Child =>
    button(label, () => send((seat) => seat.rematch(saved.fleet ?? defaultFleet(game))), props);
  const callOff = (label: string, { id }: GameView): Child =>
    button(label, () =>
      send((_, source) => {
        session.save({ calledOff: true });
        return source.seatIn(id).cancel();
      }),
    );
  if (!next) return [play(say(opponent === "none" ? "rematch.solo" : "rematch.offer"))];
  if (next.seats[you]) return [callOff(say("rematch.withdraw"), next)];
  return [play(say("rematch.accept")), callOff(say("rematch.decline"), next)];
}
