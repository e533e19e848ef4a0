// How the Worker and the objects call an object. Each has a folder here, and others know it only by its `rpc.ts`:
// game/, lobby/, player/, ladder/, tournament/, puzzle/ and directory/. In shared/ is what they are built from,
// starting with base-object.ts.
import { HANDLE, handleId, handleInKey } from "../competition/handles.ts";
import type { RatedPreset } from "../competition/level-ratings.ts";
import { formatPuzzleId, type PuzzleId } from "../competition/puzzle.ts";
import { accept, refuse } from "../domain/result.ts";
import type { Settings } from "../domain/rules/settings.ts";
import { RetryableError, reportError, type Where } from "../platform/errors.ts";
import { digest } from "../platform/secrets.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import type { ObjectKind } from "../protocol/wire/admin.ts";
import { type DirectoryPart, type DirectoryRpc, SHARDS } from "./directory/rpc.ts";
import type { Env, Namespace } from "./env.ts";
import type { GameRpc } from "./game/rpc.ts";
import type { LadderRpc } from "./ladder/rpc.ts";
import { type LobbyRpc, lobbyName } from "./lobby/rpc.ts";
import type { PlayerRpc } from "./player/rpc.ts";
import type { PuzzleRpc } from "./puzzle/rpc.ts";
import type { Restorable } from "./restorable.ts";
import type { TournamentRpc } from "./tournament/rpc.ts";

export const NO_SUCH_GAME: Failure = refuse("not_found", "There is no game with this id. It may have expired.");
export const NO_SUCH_PLAYER: Failure = refuse("not_found", "There is no player with this handle.");
export const NO_SUCH_TOURNAMENT: Failure = refuse(
  "not_found",
  "There is no tournament with this id. It may have expired.",
);
export const WRONG_KEY: Failure = refuse(
  "unauthorized",
  "This is no player's key. It may have been replaced by a new one.",
);
export const NOT_CONFIGURED: Failure = refuse(
  "not_configured",
  "This server has no players, ratings or tournaments. To add them, bind the Durable Objects PLAYERS (class Player), LADDERS (Ladder) and TOURNAMENTS (Tournament).",
);
export const NO_PUZZLES: Failure = refuse(
  "not_configured",
  "This server has no puzzles. To add them, bind the Durable Object PUZZLES (class Puzzle).",
);
export const NO_DIRECTORY: Failure = refuse(
  "not_configured",
  "This server has no directory. To add it, bind the Durable Object DIRECTORY (class Directory).",
);
export const BEING_RESTORED: Failure = refuse("unavailable", "The server is being restored from a backup.");

/** Whether a call does no harm when it arrives twice. */
export type Repeat = "repeatable" | "once";

/** The call threw, so it may or may not have been carried out. */
export type LostCall = Failure & { readonly lost: true };

export type Call<Methods, T> = (object: Methods & Pick<Fetcher, "fetch">) => Promise<T>;

/** What Cloudflare adds to the error of a call that it could not complete. */
interface CallError {
  readonly message?: string;
  readonly retryable?: boolean;
  readonly overloaded?: boolean;
  readonly durableObjectReset?: boolean;
  /** `battleship serve` sets this on a call that it did not send, as it is short of open files or disk. */
  readonly retryAfter?: number;
}

const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 100;
const SLOW_MS = 1000;

/**
 * Calls an object. Objects return their own errors as values, so a throw means that the platform lost the call.
 * A stub is dead after a throw, which is why `call` makes its own.
 */
export async function callObject<T>(
  repeat: Repeat,
  where: Where,
  call: () => Promise<T>,
): Promise<T | Failure | LostCall> {
  for (let attempt = 1; ; attempt++) {
    try {
      return withoutDisposer(await call());
    } catch (error) {
      const { message = "", retryable, overloaded, durableObjectReset, retryAfter }: CallError = Object(error);
      if (retryAfter) return { ...refuse("unavailable", message), retryAfter };
      if (repeat === "once" || !retryable || overloaded || attempt === ATTEMPTS) {
        const isTemporary = retryable || overloaded || durableObjectReset;
        return { ...reportError(isTemporary ? new RetryableError(message) : error, where), lost: true };
      }
      await scheduler.wait(FIRST_PAUSE_MS * 2 ** (attempt - 1) * (0.5 + Math.random()));
    }
  }
}

/** For a call that is not worth a long wait. It gives `null` if there is no answer within a second. */
export async function unlessSlow<T>(call: Promise<T> | T): Promise<T | null> {
  let timer: ReturnType<typeof setTimeout> | null = null;
  const late = new Promise<null>((resolve) => {
    timer = setTimeout(() => resolve(null), SLOW_MS);
  });
  // A pending timer would keep an object awake.
  return Promise.race([call, late]).finally(() => timer !== null && clearTimeout(timer));
}

/**
 * The runtime adds a disposer to every object that a call returns. If one object handed such a result on to its own
 * caller, that call would stay open until the caller disposed of it. Our results are plain data, so none needs one.
 */
function withoutDisposer<T>(result: T): T {
  Reflect.deleteProperty(Object(result), Symbol.dispose);
  return result;
}

/** A namespace refuses the ids that another has made, so a restored object has its id as a name. `null` for no id at all. */
function parseId<Methods>(namespace: Namespace<Methods>, id: string): DurableObjectId | null {
  if (!/^[\da-f]{64}$/i.test(id)) return null;
  try {
    return namespace.idFromString(id);
  } catch {
    return namespace.idFromName(id.toLowerCase());
  }
}

/** `locationHint` counts only for the call that brings the room into being. */
export function callRoom<T>(
  env: Env,
  id: string,
  repeat: Repeat,
  call: Call<GameRpc, T>,
  locationHint?: DurableObjectLocationHint,
): Promise<T | Failure> | Failure {
  const room = parseId(env.GAMES, id);
  if (!room) return NO_SUCH_GAME;
  return callObject(repeat, { game: id }, () => call(methodsOf(env.GAMES.get(room, locationHint && { locationHint }))));
}

export function callLobby<T>(
  env: Env,
  settings: Settings,
  pool: string,
  repeat: Repeat,
  call: Call<LobbyRpc, T>,
): Promise<T | Failure> {
  return callObject(repeat, { during: "pairing" }, () =>
    call(methodsOf(env.LOBBIES.getByName(lobbyName(settings, pool)))),
  );
}

export function hasPlayers(env: Env): env is Env & Required<Pick<Env, "PLAYERS" | "LADDERS" | "TOURNAMENTS">> {
  return Boolean(env.PLAYERS && env.LADDERS && env.TOURNAMENTS);
}

export function callPlayer<T>(
  env: Env,
  handle: string,
  repeat: Repeat,
  call: Call<PlayerRpc, T>,
): Promise<T | Failure> | Failure {
  if (!hasPlayers(env)) return NOT_CONFIGURED;
  if (!HANDLE.test(handle)) return NO_SUCH_PLAYER;
  return callObject(repeat, { player: handle }, () => call(methodsOf(env.PLAYERS.getByName(handleId(handle)))));
}

/** Calls the player whom a key names. They check it themselves. */
export function callKeyHolder<T>(
  env: Env,
  key: string,
  repeat: Repeat,
  call: Call<PlayerRpc, T>,
): Promise<T | Failure> | Failure {
  const handle = handleInKey(key);
  return handle ? callPlayer(env, handle, repeat, call) : hasPlayers(env) ? WRONG_KEY : NOT_CONFIGURED;
}

export function callLadder<T>(env: Env, preset: RatedPreset, call: Call<LadderRpc, T>): Promise<T | Failure> | Failure {
  if (!hasPlayers(env)) return NOT_CONFIGURED;
  return callObject("repeatable", { ladder: preset }, () => call(methodsOf(env.LADDERS.getByName(preset))));
}

export function callTournament<T>(env: Env, id: string, call: Call<TournamentRpc, T>): Promise<T | Failure> | Failure {
  if (!hasPlayers(env)) return NOT_CONFIGURED;
  const tournament = parseId(env.TOURNAMENTS, id);
  if (!tournament) return NO_SUCH_TOURNAMENT;
  return callObject("repeatable", { tournament: id }, () => call(methodsOf(env.TOURNAMENTS.get(tournament))));
}

export function hasPuzzles(env: Env): env is Env & Required<Pick<Env, "PUZZLES">> {
  return Boolean(env.PUZZLES);
}

export function callPuzzle<T>(env: Env, id: PuzzleId, call: Call<PuzzleRpc, T>): Promise<T | Failure> | Failure {
  if (!hasPuzzles(env)) return NO_PUZZLES;
  const name = formatPuzzleId(id);
  return callObject("repeatable", { puzzle: name }, () => call(methodsOf(env.PUZZLES.getByName(name))));
}

export function hasDirectory(env: Env): env is Env & Required<Pick<Env, "DIRECTORY">> {
  return Boolean(env.DIRECTORY);
}

export function callDirectory<T>(
  env: Env,
  part: DirectoryPart,
  call: Call<DirectoryRpc, T>,
): Promise<T | Failure> | Failure {
  if (!hasDirectory(env)) return NO_DIRECTORY;
  return callObject("repeatable", { directory: part }, () => call(methodsOf(env.DIRECTORY.getByName(part))));
}

/** Calls the shard that an id or an address falls to. */
export function callShard<T>(env: Env, key: string, call: Call<DirectoryRpc, T>): Promise<T | Failure> | Failure {
  const hash = Number.parseInt(digest(key.toLowerCase()).slice(0, 4), 16);
  return callDirectory(env, SHARDS[hash % SHARDS.length], call);
}

/** Every shard's answer, or the first failure. */
export async function callShards<T>(env: Env, call: Call<DirectoryRpc, CallResult<T>>): Promise<CallResult<T[]>> {
  const answers = await Promise.all(SHARDS.map((shard) => callDirectory(env, shard, call)));
  return answers.find((answer) => !answer.ok) ?? accept(answers.flatMap((answer) => (answer.ok ? [answer.value] : [])));
}

const BINDINGS = {
  game: "GAMES",
  tournament: "TOURNAMENTS",
  player: "PLAYERS",
  ladder: "LADDERS",
  puzzle: "PUZZLES",
  directory: "DIRECTORY",
} as const;

/** Calls any object by the id that a backup knows it by. */
export function callStored<T>(
  env: Env,
  kind: ObjectKind,
  id: string,
  call: Call<Restorable, T>,
): Promise<T | Failure> | Failure {
  const namespace = env[BINDINGS[kind]] as Namespace<unknown> | undefined;
  if (!namespace)
    return refuse("not_configured", `This server has no ${kind}s. Bind the Durable Object ${BINDINGS[kind]}.`);
  const object = kind === "game" || kind === "tournament" ? parseId(namespace, id) : namespace.idFromName(id);
  if (!object) return refuse("not_found", `This is not the id of a ${kind}.`);
  return callObject("repeatable", { [kind]: id }, () => call(methodsOf(namespace.get(object))));
}

/** For a call that would count twice, unless it has an idempotency key. */
export function repeatWith(idempotencyKey: string | undefined): Repeat {
  return idempotencyKey === undefined ? "once" : "repeatable";
}

/** A stub's own type rewrites every result, which loses the mark on serialized JSON. */
function methodsOf<Methods>(stub: Pick<Fetcher, "fetch">): Methods & Pick<Fetcher, "fetch"> {
  return stub as Methods & Pick<Fetcher, "fetch">;
}

export function newGameId(env: Env): string {
  return env.GAMES.newUniqueId().toString();
}
