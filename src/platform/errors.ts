import { refuse } from "../domain/result.ts";
import type { Failure } from "../protocol/problems.ts";
import { SettingError } from "./operator.ts";

export const UNAVAILABLE: Failure = refuse("unavailable", "The game is busy or restarting. Try again in a moment.");

/** A write that storage refused. Nothing changed, so the command can be sent again. */
export class StorageError extends Error {}

/** Logs an unexpected error and says what to tell the client. `where` must hold no secret. */
export function reportError(error: unknown, where: Readonly<Record<string, string>>): Failure {
  const { message, stack } = error instanceof Error ? error : new Error(String(error));
  console.error(JSON.stringify({ level: "error", message, ...where, stack }));
  if (error instanceof SettingError) return refuse("unavailable", message);
  if (error instanceof StorageError) return UNAVAILABLE;
  return refuse("internal", "Something went wrong on the server.");
}
