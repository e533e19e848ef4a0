// What the Worker, a player, a lobby and a tournament share in order to open a room.
import type { PuzzleId } from "../competition/puzzle.ts";
import { accept, refuse } from "../domain/result.ts";
import type { StoredSettings } from "../domain/rules/settings.ts";
import { digest, newSecret } from "../platform/secrets.ts";
import { type Json, withGame } from "../protocol/json.ts";
import type { CallResult } from "../protocol/problems.ts";
import type { SeatChoice } from "../protocol/requests.ts";
import type { SeatReply } from "../protocol/wire/games.ts";
import { callPlayer, callPuzzle } from "./calls.ts";
import type { Env } from "./env.ts";
import type { Identity, NewGame, Opened, SeatTaker } from "./game/rpc.ts";

export type HostSecrets = Omit<SeatReply, "game">;

/** They are made before the room is called, which is what makes that call safe to repeat. */
export function hostSecrets({ opponent }: StoredSettings): HostSecrets {
  return { token: newSecret(), invite: opponent === "human" ? newSecret() : null };
}

export function claimFor({ name, fleet }: SeatChoice, token: string, player?: Identity): SeatTaker {
  return { name, fleet, tokenHash: digest(token), account: player && { ...player, token } };
}

/** The arguments of `open` for a game that somebody creates. */
export function hosting(
  settings: StoredSettings,
  request: SeatChoice,
  { token, invite }: HostSecrets,
  player?: Identity,
): [SeatTaker[], NewGame] {
  const isKept = player !== undefined || settings.listed;
  const invites = invite === null ? {} : { inviteHash: digest(invite), readableInvite: isKept ? invite : undefined };
  return [[claimFor(request, token, player)], { settings, ...invites }];
}

export function hostReply({ token, invite }: HostSecrets, opened: CallResult<Opened>): CallResult<Json<SeatReply>> {
  return opened.ok ? accept(withGame({ token, invite }, opened.value.game)) : opened;
}

/** The handle of a player who is to be challenged, as they spell it themselves. */
export async function lookUpRival(env: Env, handle: string): Promise<CallResult<string>> {
  const rival = await callPlayer(env, handle, "repeatable", (player) => player.profile());
  if (rival.ok) return accept(rival.value.handle);
  return rival.code === "not_found" ? refuse("not_found", `There is no player called ${handle}.`, "challenge") : rival;
}

export function puzzleOf({ puzzle, preset }: StoredSettings): PuzzleId | null {
  return puzzle ? { name: puzzle.name, preset, day: puzzle.day } : null;
}

/** In a solo game the request's fleet is the one that is shot at, so that is where a puzzle's goes. */
export async function withPuzzleFleet(env: Env, id: PuzzleId, { name }: SeatChoice): Promise<CallResult<SeatChoice>> {
  const fleet = await callPuzzle(env, id, (puzzle) => puzzle.start(id));
  return fleet.ok ? accept({ name, fleet: fleet.value }) : fleet;
}
