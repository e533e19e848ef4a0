import { LEVELS } from "../domain/rules/rules.ts";

export const HANDLE = /^[\w-]{3,24}$/;

/** Shown in place of a player whom the operator deleted. Its space keeps it from being anybody's handle. */
export const DELETED_PLAYER = "Deleted player";

const RESERVED: readonly string[] = [...LEVELS, "computer", "target", "admin"];
const KEY_PREFIX = "bsp_";

/** Handles are matched without regard to case. */
export function handleId(handle: string): string {
  return handle.toLowerCase();
}

export function sameHandle(a: string | null | undefined, b: string): boolean {
  return typeof a === "string" && handleId(a) === handleId(b);
}

export function isReserved(handle: string): boolean {
  return RESERVED.includes(handleId(handle));
}

/** A key names its handle, so finding its player needs no index. */
export function formatKey(handle: string, secret: string): string {
  return `${KEY_PREFIX}${handleId(handle)}.${secret}`;
}

/** Whether a bearer token is meant as a player's key, right or wrong. */
export function looksLikeKey(token: string | undefined): token is string {
  return token?.startsWith(KEY_PREFIX) ?? false;
}

export function handleInKey(key: string): string | undefined {
  return /^bsp_([\w-]{3,24})\.[0-9a-f]{32}$/.exec(key)?.[1];
}
