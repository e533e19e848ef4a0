// Whom a player blocks. Their offers are left out of the list and not declined, since that would tell them.
import { sameHandle } from "../../competition/handles.ts";
import type { GameView } from "../../domain/game/view.ts";
import { accept, refuse } from "../../domain/result.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { callRoom, WRONG_KEY } from "../calls.ts";
import { type ListedGame, offersIn, withoutGames } from "./game-list.ts";
import type { PlayerStore } from "./player-store.ts";
import type { PlayerState } from "./state.ts";

const MAX_BLOCKS = 200;

export function isBlocked({ blocks }: PlayerState, handle: string | null): boolean {
  return blocks.some((blocked) => sameHandle(handle, blocked));
}

export async function block(store: PlayerStore, { list }: PlayerState, handle: string): Promise<CallResult<null>> {
  const unnamed = offersIn(list).filter(({ rival }) => rival === null);
  const senders = new Map(
    await Promise.all(unnamed.map(async (offer) => [offer.game, await senderOf(store, offer)] as const)),
  );
  const { player } = store;
  if (!player) return WRONG_KEY;
  if (sameHandle(handle, player.handle)) return refuse("not_allowed", "You cannot block yourself.");
  if (isBlocked(player, handle)) return accept(null);
  if (player.blocks.length >= MAX_BLOCKS)
    return refuse("not_allowed", `You block ${MAX_BLOCKS} players, which is the most. Unblock one first.`);
  const theirs = offersIn(player.list).filter(({ game, rival }) => sameHandle(rival ?? senders.get(game), handle));
  store.save({ ...player, blocks: [...player.blocks, handle], list: withoutGames(player.list, theirs) });
  return accept(null);
}

export function unblock(store: PlayerStore, player: PlayerState, handle: string): void {
  const blocks = player.blocks.filter((blocked) => !sameHandle(handle, blocked));
  if (blocks.length < player.blocks.length) store.save({ ...player, blocks });
}

/** An offer that was stored in format 1 does not name its sender, so its room is asked. */
async function senderOf({ env }: PlayerStore, { game }: ListedGame): Promise<string | null | undefined> {
  const summary = await callRoom(env, game, "repeatable", (room) => room.summary(undefined));
  return summary.ok ? (JSON.parse(summary.value.game) as GameView).seats.find(Boolean)?.player : null;
}
