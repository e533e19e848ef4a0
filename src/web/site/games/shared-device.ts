// Two people at one device. The browser holds both seats of an ordinary game, and the element is given one at a time.
import { requestOf } from "../../element/attributes.ts";
import { type SavedSeat, savedSeat, saveSeat } from "../../element/seat-storage.ts";
import type { SignedInPlayer } from "../account/signed-in.ts";
import type { NewGame } from "../menu/new-game.ts";
import { api } from "../server.ts";

/** Browsers keep this, so a field may be added but never changed. */
interface SharedSeat extends Partial<SavedSeat> {
  /** By seat. */
  readonly tokens?: readonly string[];
}

/** Takes both seats, and gives the game's id. Only a closed server needs a `player` for it. */
export async function startShared({ attributes }: NewGame, player?: SignedInPlayer): Promise<string> {
  const request = requestOf(attributes);
  const { game, token, invite } = await (player?.me ?? api).create(request);
  const guest = await api.join(game.id, { invite: String(invite), fleet: request.fleet });
  const seat: SharedSeat = { token, tokens: [token, guest.token], owner: player?.handle, at: Date.now() };
  saveSeat(location.origin, game.id, seat);
  return game.id;
}

export function sharedTokens(id: string): SharedSeat["tokens"] {
  const seat: SharedSeat = savedSeat(location.origin, id);
  return seat.tokens;
}

export function isShared(id: string): boolean {
  return sharedTokens(id) !== undefined;
}
