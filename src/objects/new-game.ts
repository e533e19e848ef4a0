import { accept } from "../domain/result.ts";
import type { StoredSettings } from "../domain/settings.ts";
import { digest, newSecret } from "../platform/secrets.ts";
import { type Json, withGame } from "../protocol/json.ts";
import type { Outcome } from "../protocol/problems.ts";
import type { Sitter } from "../protocol/requests.ts";
import type { SeatReply } from "../protocol/wire.ts";
import type { Claim, Identity, NewGame, Opened } from "./game/rpc.ts";

export type HostSecrets = Omit<SeatReply, "game">;

/** They are made before the room is called, which is what makes that call safe to repeat. */
export function hostSecrets({ opponent }: StoredSettings): HostSecrets {
  return { token: newSecret(), invite: opponent === "human" ? newSecret() : null };
}

export function claimFor({ name, fleet }: Sitter, token: string, player?: Identity): Claim {
  return { name, fleet, tokenHash: digest(token), account: player && { ...player, token } };
}

/** The claim and the start of a game that somebody creates. */
export function hosting(
  settings: StoredSettings,
  sitter: Sitter,
  { token, invite }: HostSecrets,
  player?: Identity,
): [Claim[], NewGame] {
  const invites = invite === null ? {} : { inviteHash: digest(invite), readableInvite: player && invite };
  return [[claimFor(sitter, token, player)], { settings, ...invites }];
}

export function hostReply({ token, invite }: HostSecrets, opened: Outcome<Opened>): Outcome<Json<SeatReply>> {
  return opened.ok ? accept(withGame({ token, invite }, opened.value.game)) : opened;
}
