// Registering, and a player's key from then on. Only its hash is stored.
import { formatKey, isReserved } from "../../competition/handles.ts";
import { viewOfRating } from "../../competition/rating.ts";
import { accept, refuse } from "../../domain/result.ts";
import { formatTime } from "../../domain/time.ts";
import { digest, newSecret, tokenFor } from "../../platform/secrets.ts";
import type { PlayerReplies, Profile, RegisterRequest } from "../../protocol/player-wire.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { WRONG_KEY } from "../calls.ts";
import type { Identity } from "../game/rpc.ts";
import { KEY_REUSED } from "../shared/idempotency.ts";
import { EMPTY_LIST } from "./game-list.ts";
import type { PlayerStore } from "./player-store.ts";
import type { PlayerState } from "./state.ts";

export function register(
  store: PlayerStore,
  { handle, bot = false }: RegisterRequest,
  idempotencyKey?: string,
): CallResult<PlayerReplies["RegisterReply"]> {
  const existing = store.player;
  const salt = existing?.salt ?? newSecret();
  const key = formatKey(handle, tokenFor(idempotencyKey, salt));
  // Only a retry can make the same key, and only until that has been replaced.
  if (existing?.keyHash === digest(key))
    return existing.bot === bot ? accept({ key, player: profileOf(existing) }) : KEY_REUSED;
  if (store.isTaken || isReserved(handle))
    return refuse("handle_taken", `The handle ${handle} is taken. Choose another.`, "handle");

  const keys = { salt, keyHash: digest(key), nextKeyHash: null, keyChangedAt: 0 };
  const player = {
    handle,
    bot,
    createdAt: Date.now(),
    ...keys,
    ratings: {},
    list: EMPTY_LIST,
    resultCount: 0,
    tournaments: [],
  };
  store.save(player);
  return accept({ key, player: profileOf(player) });
}

/** The first use of a new key retires the old one. */
export function authenticate(store: PlayerStore, key: string): CallResult<PlayerState> {
  const { player } = store;
  const hash = digest(key);
  if (player?.keyHash === hash) return accept(player);
  if (player?.nextKeyHash !== hash) return WRONG_KEY;
  const renewed = withKey(player, hash);
  store.save(renewed);
  return accept(renewed);
}

/** Unless `atOnce`, the old key works until the new one is first used, so that a lost reply locks nobody out. */
export function changeKey(store: PlayerStore, player: PlayerState, atOnce: boolean): string {
  const key = formatKey(player.handle, newSecret());
  store.save(atOnce ? withKey(player, digest(key)) : { ...player, nextKeyHash: digest(key) });
  return key;
}

/** The webhook goes with the key that set it, or whoever stole that key would go on hearing of the player's games. */
function withKey({ webhook, ...player }: PlayerState, keyHash: string): PlayerState {
  return { ...player, keyHash, nextKeyHash: null, keyChangedAt: identityOf(player).issuedAt };
}

/** A token counts as issued after the key that fetched it, even within one millisecond. */
export function identityOf({ handle, bot, keyChangedAt, webhook }: PlayerState): Identity {
  return { handle, bot, issuedAt: Math.max(Date.now(), keyChangedAt + 1), hasWebhook: webhook && true };
}

/** Built from an allow-list. */
export function profileOf({ handle, bot, createdAt, ratings }: PlayerState): Profile {
  const views = Object.entries(ratings).map(([preset, rating]) => [preset, viewOfRating(rating, Date.now())]);
  return { handle, bot, createdAt: formatTime(createdAt), ratings: Object.fromEntries(views) };
}
