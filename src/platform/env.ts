import type { GameRoom } from "../objects/game/game-room.ts";
import type { Lobby } from "../objects/lobby/lobby.ts";

/** The bindings and settings that the API reads. See docs/deploying.md. */
export interface Env {
  readonly GAMES: DurableObjectNamespace<GameRoom>;
  readonly LOBBIES: DurableObjectNamespace<Lobby>;
  /** Without it, new games are not rate limited. */
  readonly NEW_GAMES?: RateLimit;
  readonly RETENTION_DAYS?: string | number;
  readonly MAX_WAIT_SECONDS?: string | number;
  /** Separated by commas or spaces, or as a list. */
  readonly ALLOWED_ORIGINS?: string | readonly string[];
  readonly CREATE_KEY?: string;
}
