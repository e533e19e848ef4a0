import { refuse } from "../domain/result.ts";
import type { GameRoom } from "../objects/game/game-room.ts";
import type { Failure } from "../protocol/problems.ts";
import type { Env } from "./env.ts";
import { reportError, UNAVAILABLE } from "./errors.ts";

export const NO_SUCH_GAME: Failure = refuse("not_found", "There is no game with this id. It may have expired.");

/** Whether a call does no harm when it arrives twice. */
export type Repeat = "repeatable" | "once";

/**
 * Calls an object. Objects return their own errors as values, so a throw means that the platform lost the call.
 * A stub is dead after a throw, which is why `call` makes its own.
 */
export async function callObject<T>(repeat: Repeat, call: () => Promise<T>): Promise<T | Failure> {
  try {
    return await call();
  } catch (error) {
    const { retryable, overloaded }: { retryable?: boolean; overloaded?: boolean } = Object(error);
    if (repeat === "repeatable" && retryable && !overloaded) return callObject("once", call);
    reportError(error, { during: "a call to an object" });
    return UNAVAILABLE;
  }
}

export function callRoom<T>(
  env: Env,
  id: string,
  repeat: Repeat,
  call: (room: DurableObjectStub<GameRoom>) => Promise<T>,
): Promise<T | Failure> | Failure {
  let roomId: DurableObjectId;
  try {
    roomId = env.GAMES.idFromString(id);
  } catch {
    return NO_SUCH_GAME;
  }
  return callObject(repeat, () => call(env.GAMES.get(roomId)));
}

export function newGameId(env: Env): string {
  return env.GAMES.newUniqueId().toString();
}
