import type { BattleshipError } from "../../../client/index.ts";

/** Sentences to show in place of the server's, by error code. */
export type Wording = Readonly<Record<string, string>>;

const USUAL: Wording = {
  unauthorized: "Your key no longer works. Sign in again with the new one.",
  unreachable: "The server cannot be reached. It may be down, or this device may be offline.",
  bad_invite: "This invite does not work. Ask for the whole link again.",
};

export function describeError(error: unknown, wording: Wording = {}): string {
  const { code, message } = error as BattleshipError;
  return wording[code] ?? USUAL[code] ?? message;
}
