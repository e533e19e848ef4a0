import type { OperatorEnv } from "../platform/operator.ts";
import type { DirectoryRpc } from "./directory/rpc.ts";
import type { GameRpc } from "./game/rpc.ts";
import type { LadderRpc } from "./ladder/rpc.ts";
import type { LobbyRpc } from "./lobby/rpc.ts";
import type { PlayerRpc } from "./player/rpc.ts";
import type { PuzzleRpc } from "./puzzle/rpc.ts";
import type { TournamentRpc } from "./tournament/rpc.ts";

/** Callers know an object by its methods alone, so that no object's code depends on another's. */
export type Namespace<Methods> = DurableObjectNamespace<Methods & Rpc.DurableObjectBranded>;

/** The bindings and settings that the API reads. See docs/deploying.md. */
export interface Env extends OperatorEnv {
  readonly GAMES: Namespace<GameRpc>;
  readonly LOBBIES: Namespace<LobbyRpc>;
  /** Without all three, there are no players, ratings or tournaments. */
  readonly PLAYERS?: Namespace<PlayerRpc>;
  readonly LADDERS?: Namespace<LadderRpc>;
  readonly TOURNAMENTS?: Namespace<TournamentRpc>;
  /** Without it, there are no puzzles. */
  readonly PUZZLES?: Namespace<PuzzleRpc>;
  /** Without it, there are no routes for the operator, no DAILY_GAMES and no turn notices. */
  readonly DIRECTORY?: Namespace<DirectoryRpc>;
  /** Set by a host that has had every stored object tell the directory of itself, as `battleship serve` does. */
  readonly LISTS_ALL?: boolean;
  /** Without it, new games are not rate limited. */
  readonly NEW_GAMES?: RateLimit;
}
