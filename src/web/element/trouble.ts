// What went wrong, in words for a visitor and not for a programmer.
import type { BattleshipError } from "../../client/index.ts";

const PLAIN: Readonly<Record<string, string>> = {
  not_found: "This game does not exist, or has expired.",
  unauthorized: "This takes a handle on the server, or a seat that this browser does not have.",
  bad_invite: "This invite does not work. Ask for the whole link again.",
  game_full: "Somebody else has taken the seat.",
  game_over: "This game is over.",
  not_your_turn: "It is not your turn yet.",
  wrong_phase: "The game has moved on.",
  replaced: "This game is open in too many other tabs.",
};

export function plainly(error: unknown): string {
  const { code, message, errors } = error as BattleshipError;
  // A refusal that points at a field says best itself what is wrong with it.
  return (!errors?.length && PLAIN[code]) || message;
}

/** A browser does not say why a request failed, so one that needs no permission tells a refusal from a silence. */
export async function diagnose(error: unknown, url: string): Promise<string> {
  const { code, status, cause } = error as BattleshipError;
  if (code !== "unreachable" || status) return plainly(error);
  const isSlow = (cause as Error | undefined)?.name === "TimeoutError";
  const answers =
    !isSlow &&
    (await fetch(`${url}/v1/health`, { mode: "no-cors", signal: AbortSignal.timeout(2000) }).catch(() => false));
  if (answers)
    return `${url} refuses this page. It is not a Battleship server, or its ALLOWED_ORIGINS lacks ${location.origin}.`;
  return `${url} ${isSlow ? "is not answering. It may be busy or down" : "cannot be reached. The address may be wrong, the server down, or this device offline"}.`;
}
