import { app } from "./http/app.ts";
import type { Env } from "./platform/env.ts";

export { GameRoom } from "./objects/game/game-room.ts";
export { Lobby } from "./objects/lobby/lobby.ts";
export type { Env };

export interface BattleshipApi {
  fetch(request: Request, env: Env, context?: ExecutionContext): Response | Promise<Response>;
}

/**
 * Serves `/v1`. To mount it in another Worker, export the two objects from there and pass those requests on.
 * @example if (new URL(request.url).pathname.startsWith("/v1/")) return api.fetch(request, env, context);
 */
const api: BattleshipApi = { fetch: (request, env, context) => app.fetch(request, env, context) };

export default api;
