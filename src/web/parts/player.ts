// The part for the `player-key` attribute. The key stays in the attribute, and is never stored.
import type { BattleshipError } from "../../client/index.ts";
import type { Target } from "../element/choice.ts";
import { saveSeat } from "../element/seat-storage.ts";
import type { Seating, Server } from "../element/server.ts";
import { trouble } from "../element/trouble.ts";

export interface Player extends Seating {
  readonly key: string;
  /** Stores the player's seat in a game that was begun elsewhere, or adds the invite of a challenge to them. */
  claim(target: Target, shelf: string): Promise<Target>;
}

function expired(error: BattleshipError): never {
  throw error.code === "unauthorized" ? trouble("error.playerKey", {}, error.code) : error;
}

export async function signIn(server: Server, key: string): Promise<Player> {
  const { handle } = (await server.call("GET /me", { token: key }).catch(expired)).player;
  const { create, match, join } = server.seatingWith(key);
  return {
    key,
    handle,
    create: (request) => create(request).catch(expired),
    match: (request) => match(request).catch(expired),
    join: (id, request, options) => join(id, request, options).catch(expired),
    puzzles: (...params) => server.call("GET /me/puzzles/{name}/{preset}", { params, token: key }).catch(expired),
    async claim(target, shelf) {
      const { games } = await server.call("GET /me/games", { token: key }).catch(expired);
      const { token, invite } = games.find(({ game }) => game.id === target.id) ?? {};
      if (!token) return { ...target, invite: invite ?? target.invite };
      saveSeat(shelf, target.id, { token, invite: invite ?? undefined, owner: handle });
      return target;
    },
  };
}
