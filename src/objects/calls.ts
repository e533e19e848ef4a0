import { refuse } from "../domain/result.ts";
import { PassingError, reportError, type Where } from "../platform/errors.ts";
import type { Failure } from "../protocol/problems.ts";
import type { Env, Namespace } from "./env.ts";
import type { GameRpc } from "./game/rpc.ts";

export const NO_SUCH_GAME: Failure = refuse("not_found", "There is no game with this id. It may have expired.");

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
}

const ATTEMPTS = 3;
const FIRST_PAUSE_MS = 100;
/** An object of the release before lacks the method, until the deploy reaches it. */
const OLD_OBJECT = /does not implement the method/;

/**
 * Calls an object. Objects return their own errors as values, so a throw means that the platform lost the call.
 * A stub is dead after a throw, which is why `call` makes its own.
 */
export async function callObject<T>(repeat: Repeat, where: Where, call: () => Promise<T>): Promise<T | LostCall> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      const { message = "", retryable, overloaded, durableObjectReset }: CallError = Object(error);
      if (repeat === "once" || !retryable || overloaded || attempt === ATTEMPTS) {
        const passes = retryable || overloaded || durableObjectReset || OLD_OBJECT.test(message);
        return { ...reportError(passes ? new PassingError(message) : error, where), lost: true };
      }
      await scheduler.wait(FIRST_PAUSE_MS * 2 ** (attempt - 1) * (0.5 + Math.random()));
    }
  }
}

/** `null` for an id that the namespace did not make. */
export function parseId<Methods>(namespace: Namespace<Methods>, id: string): DurableObjectId | null {
  try {
    return namespace.idFromString(id);
  } catch {
    return null;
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

/** A stub's own type rewrites every result, which loses the mark on serialized JSON. */
export function methodsOf<Methods>(stub: Pick<Fetcher, "fetch">): Methods & Pick<Fetcher, "fetch"> {
  return stub as Methods & Pick<Fetcher, "fetch">;
}

export function newGameId(env: Env): string {
  return env.GAMES.newUniqueId().toString();
}
