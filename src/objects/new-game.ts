import { accept } from "../domain/result.ts";
import type { StoredSettings } from "../domain/settings.ts";
import { digest, newSecret } from "../platform/secrets.ts";
import { withGame } from "../protocol/json.ts";
import type { Sitter } from "../protocol/requests.ts";
import type { SeatReply } from "../protocol/wire.ts";
import type { Body, GameRpc } from "./game/rpc.ts";

export type HostSecrets = Omit<SeatReply, "game">;

/** They are made before the room is called, which is what makes that call safe to repeat. */
export function hostSecrets({ opponent }: StoredSettings): HostSecrets {
  return { token: newSecret(), invite: opponent === "human" ? newSecret() : null };
}

export async function openAsHost(
  room: Pick<GameRpc, "open">,
  settings: StoredSettings,
  sitter: Sitter,
  { token, invite }: HostSecrets,
): Body<SeatReply> {
  const start = { settings, inviteHash: invite === null ? undefined : digest(invite) };
  const opened = await room.open([{ ...sitter, tokenHash: digest(token) }], start);
  return opened.ok ? accept(withGame({ token, invite }, opened.value.game)) : opened;
}
