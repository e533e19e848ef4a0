import type { GameView } from "../../client/index.ts";
import { nameOf } from "../../domain/format/commentary.ts";
import { defaultFleet } from "../element/attributes.ts";
import type { Session } from "../element/session.ts";
import { button, type Child, PRIMARY } from "./dom.ts";
import type { Exits } from "./exits.ts";

/** How the offer of a rematch stands, if there has been one and it was not taken up. */
export function describeOffer({ game, next, saved }: Session): string {
  if (!next?.seats.includes(null)) return "";
  const offerer = next.seats[0] ? 0 : 1;
  const [maker, other] = [nameOf(game, offerer), nameOf(game, 1 - offerer)];
  const isOwn = offerer === game.you;
  if (next.status === "waiting") return isOwn ? `You have offered ${other} a rematch.` : `${maker} offers a rematch.`;
  if (next.reason === "unmatched") return "The offer of a rematch has lapsed.";
  if (game.you === null) return "The rematch was called off.";
  // The server does not say who called it off, but this browser knows whether it did.
  if (saved.calledOff) return `You ${isOwn ? "withdrew" : "declined"} the rematch.`;
  return isOwn ? `${other} declined the rematch.` : `${maker} withdrew the rematch.`;
}

export function rematchButtons(session: Session, exits: Exits): Child[] {
  const { game, next, saved } = session;
  const { you, rematch, opponent } = game;
  if (next && !next.seats.includes(null))
    return [button(`${you === null ? "Watch" : "Go to"} the rematch`, () => exits.show(next.id), PRIMARY)];
  if (you === null || game.seats.includes(null) || (rematch && next?.status !== "waiting")) return [];

  const play = (label: string): Child =>
    button(label, () => session.send((seat) => seat.rematch(saved.fleet ?? defaultFleet(game))), PRIMARY);
  const callOff = (label: string, { id }: GameView): Child =>
    button(label, () =>
      session.send(async (_, source) => {
        session.save({ calledOff: true });
        return source.seatIn(id).cancel();
      }),
    );
  if (!next) return [play(opponent === "none" ? "Play again" : "Rematch")];
  return next.seats[you] ? [callOff("Withdraw the offer", next)] : [play("Accept rematch"), callOff("Decline", next)];
}
