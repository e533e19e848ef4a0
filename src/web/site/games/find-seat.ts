// The seats that this browser does not hold yet: one that a link carries, and a player's, which their key can fetch.
import { formatFragment, type Link } from "../../../client/game/link.ts";
import type { BattleshipError } from "../../../client/index.ts";
import { savedSeat, saveSeat } from "../../element/seat-storage.ts";
import type { SignedInPlayer } from "../account/signed-in.ts";
import { api } from "../server.ts";
import { say } from "../words/say.ts";
import { saveSeatsOf } from "./follow-games.ts";

/** Anybody can send such a link, so it never replaces a seat, and its token is tried before it is kept. */
export async function takeLinkedSeat({ id }: Link, token: string): Promise<void> {
  const held = savedSeat(location.origin, id).token;
  const you = await api
    .game(id, token)
    .read()
    .then(
      ({ game }) => game.you,
      (error: BattleshipError) => (error.code === "unauthorized" ? null : Promise.reject(error)),
    );
  history.replaceState(null, "", formatFragment({ id }));
  if (you === null) throw new Error(say("device.refused"));
  if (held && held !== token) throw new Error(say("device.taken"));
  saveSeat(location.origin, id, { token, at: Date.now() });
}

export async function fetchPlayersSeat({ id }: Link, player: SignedInPlayer, signal: AbortSignal): Promise<void> {
  const { games } = await player.me.games({ signal });
  saveSeatsOf(player, games);
  const invite = games.find(({ token, game }) => game.id === id && !token)?.invite;
  if (invite) history.replaceState(null, "", formatFragment({ id, invite }));
}
