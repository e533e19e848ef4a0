import { LEVELS } from "../domain/rules/rules.ts";

export const HANDLE = /^[\w-]{3,24}$/;

/** Shown in place of a deleted player. Its space keeps it from being anybody's handle. */
export const DELETED_PLAYER = "Deleted player";

/** What passes for the computer, the operator or nobody, also with `_`, `-` or digits at either end. */
const RESERVED = new RegExp(
  `^[\\d_-]*(${LEVELS.join("|")}|computer|target|admin|moderator|mod|operator|official|staff|support|system|deleted)[\\d_-]*$`,
  "i",
);
const KEY_PREFIX = "bsp_";
/** The handle, when the key expires if it does, and the secret. */
const KEY = /^bsp_([\w-]{3,24})\.(?:(\d{1,15})\.)?[0-9a-f]{32}$/;

/** Handles are matched without regard to case. */
export function handleId(handle: string): string {
  return handle.toLowerCase();
}

export function sameHandle(a: string | null | undefined, b: string): boolean {
  return typeof a === "string" && handleId(a) === handleId(b);
}

export function isReserved(handle: string): boolean {
  return RESERVED.test(handle) || isUserHandle(handle);
}

/** The handle of an app's user, from a hash in hex. */
export function formatUserHandle(hash: string): string {
  return `user-${hash.slice(0, 16)}`;
}

/** Nobody can register such a handle, so the name that goes with one was given by the operator's app. */
export function isUserHandle(handle: string): boolean {
  return /^user-[0-9a-f]{16}$/i.test(handle);
}

/** A key names its handle, so finding its player needs no index. Only the keys of an app's users expire. */
export function formatKey(handle: string, secret: string, expiresAt?: number): string {
  return `${KEY_PREFIX}${handleId(handle)}.${expiresAt === undefined ? "" : `${expiresAt}.`}${secret}`;
}

/** Whether a bearer token is meant as a player's key, right or wrong. */
export function looksLikeKey(token: string | undefined): token is string {
  return token?.startsWith(KEY_PREFIX) ?? false;
}

export function handleInKey(key: string): string | undefined {
  return KEY.exec(key)?.[1];
}

export function expiryInKey(key: string): number | undefined {
  const time = KEY.exec(key)?.[2];
  return time === undefined ? undefined : Number(time);
}
