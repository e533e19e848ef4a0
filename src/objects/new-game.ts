import { accept } from "../domain/result.ts";
import type { StoredSettings } from "../domain/rules/settings.ts";
import { digest, newSecret } from "../platform/secrets.ts";
import { type Json, withGame } from "../protocol/json.ts";
import type { CallResult } from "../protocol/problems.ts";
import type { SeatRequest } from "../protocol/requests.ts";
import type { SeatReply } from "../protocol/wire.ts";
import type { Identity, NewGame, Opened, SeatTaker } from "./game/rpc.ts";

export type HostSecrets = Omit<SeatReply, "game">;

/** They are made before the room is called, which is what makes that call safe to repeat. */
export function hostSecrets({ opponent }: StoredSettings): HostSecrets {
  return { token: newSecret(), invite: opponent === "human" ? newSecret() : null };
}

export function claimFor({ name, fleet }: SeatRequest, token: string, player?: Identity): SeatTaker {
  return { name, fleet, tokenHash: digest(token), account: player && { ...player, token } };
}

/** The claim and the start of a game that somebody creates. */
export function hosting(
  settings: StoredSettings,
  sitter: SeatRequest,
  { token, invite }: HostSecrets,
  player?: Identity,
): [SeatTaker[], NewGame] {
  const invites = invite === null ? {} : { inviteHash: digest(invite), readableInvite: player && invite };
  return [[claimFor(sitter, token, player)], { settings, ...invites }];
}

export function hostReply({ token, invite }: HostSecrets, opened: CallResult<Opened>): CallResult<Json<SeatReply>> {
  return opened.ok ? accept(withGame({ token, invite }, opened.value.game)) : opened;
}
