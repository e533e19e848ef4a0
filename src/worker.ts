import { quote } from "./domain/format/text.ts";
import { createApp } from "./http/app.ts";
import type { Env } from "./objects/env.ts";

export { Directory } from "./objects/directory/directory.ts";
export { GameRoom } from "./objects/game/game-room.ts";
export { Ladder } from "./objects/ladder/ladder.ts";
export { Lobby } from "./objects/lobby/lobby.ts";
export { Player } from "./objects/player/player.ts";
export { Puzzle } from "./objects/puzzle/puzzle.ts";
export { Tournament } from "./objects/tournament/tournament.ts";
export type { Env };

export interface BattleshipApi {
  /** The execution context is not used, so any framework's will do. */
  fetch(request: Request, env: Env, context?: unknown): Response | Promise<Response>;
  /**
   * The same API, for serving under a path such as "/battleship", which its links then have too.
   * @example app.mount("/battleship", api.under("/battleship").fetch);
   */
  under(prefix: string): BattleshipApi;
}

function apiUnder(path: string): BattleshipApi {
  const prefix = `/${path}`.replace(/\/+/g, "/").replace(/\/$/, "");
  if (!/^[\w/.~-]*$/.test(prefix)) throw new RangeError(`${quote(path)} is not a plain path, such as "/battleship".`);
  const app = createApp(prefix);
  return { fetch: (request, env) => app.fetch(request, env), under: apiUnder };
}

/**
 * Serves `/v1`. To mount it in another Worker, export the objects from there and pass those requests on.
 * @example if (new URL(request.url).pathname.startsWith("/v1/")) return api.fetch(request, env, context);
 */
const api: BattleshipApi = apiUnder("");

export default api;
