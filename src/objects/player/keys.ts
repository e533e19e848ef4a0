// Registering, and a player's key from then on. Only its hash is stored. The short-lived keys of an app's user are
// signed instead, so that giving one out stores nothing.
import { expiryInKey, formatKey, isReserved } from "../../competition/handles.ts";
import { viewOfRating } from "../../competition/rating.ts";
import { accept, refuse } from "../../domain/result.ts";
import { formatTime } from "../../domain/time.ts";
import { digest, newSecret, sign, tokenFor } from "../../platform/secrets.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type {
  PlayerReplies,
  Profile,
  RegisterRequest,
  UserKeyReply,
  UserRequest,
} from "../../protocol/wire/players.ts";
import { NO_SUCH_PLAYER, WRONG_KEY } from "../calls.ts";
import type { Identity } from "../game/rpc.ts";
import { KEY_REUSED } from "../shared/idempotency.ts";
import type { PlayerStore } from "./player-store.ts";
import { saveWithCard } from "./standing.ts";
import { newPlayer, type PlayerState } from "./state.ts";

export const BANNED: Failure = refuse(
  "not_allowed",
  "The operator has banned this player, who can now only be exported or deleted.",
);

const USUAL_KEY_SECONDS = 3600;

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
  if (existing || store.deleted || isReserved(handle))
    return refuse("handle_taken", `The handle ${handle} is taken. Choose another.`, "handle");

  const player = newPlayer({ handle, bot, salt, keyHash: digest(key) });
  store.save(player);
  return accept({ key, player: profileOf(player) });
}

/** Makes the player at the first call. Nobody holds their lasting key, unless the operator asks for a new one. */
export function signInUser(
  store: PlayerStore,
  handle: string,
  userId: string,
  { name, seconds = USUAL_KEY_SECONDS }: UserRequest,
): CallResult<UserKeyReply> {
  const existing = store.player;
  if (store.deleted) return NO_SUCH_PLAYER;
  if (existing && existing.userId !== userId) throw new Error(`${handle} belongs to somebody else.`);
  const first = existing ?? newPlayer({ handle, bot: false, salt: newSecret(), keyHash: newSecret() });
  const player = { ...first, userId, name: name ?? existing?.name ?? "Player" };
  if (!existing) store.save({ ...player, cardChangedAt: Date.now() });
  else if (player.name !== existing.name) saveWithCard(store, player);
  const expiresAt = Date.now() + seconds * 1000;
  return accept({ key: signedKey(player, expiresAt), expiresAt: formatTime(expiresAt), player: profileOf(player) });
}

/** The lasting key's hash is part of the secret, so a change of key ends every key that was signed before. */
function signedKey({ handle, salt, keyHash }: PlayerState, expiresAt: number): string {
  return formatKey(handle, sign(salt + keyHash, String(expiresAt)), expiresAt);
}

/** The first use of a new key retires the old one. */
export function authenticate(store: PlayerStore, key: string): CallResult<PlayerState> {
  const { player } = store;
  const hash = digest(key);
  const expiresAt = expiryInKey(key);
  if (player && expiresAt !== undefined && hash === digest(signedKey(player, expiresAt)))
    return Date.now() < expiresAt
      ? accept(player)
      : refuse(
          "unauthorized",
          `This key expired at ${formatTime(expiresAt)}. The app that gave it can give a new one.`,
        );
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
  return { ...player, keyHash, nextKeyHash: null, keyChangedAt: issueTime(player) };
}

/** A token counts as issued after the key that fetched it, even within one millisecond. */
function issueTime({ keyChangedAt }: PlayerState): number {
  return Math.max(Date.now(), keyChangedAt + 1);
}

export function identityOf({ push }: PlayerStore, player: PlayerState): Identity {
  const { handle, bot, name, userId, webhook } = player;
  const listening = { hasWebhook: webhook && true, hasPush: push.devices.length > 0 || undefined };
  return { handle, bot, ...(userId !== null && { name, userId }), issuedAt: issueTime(player), ...listening };
}

/** Built from an allow-list. */
export function profileOf({ handle, name, bot, createdAt, ratings }: PlayerState): Profile {
  const views = Object.entries(ratings).map(([preset, rating]) => [preset, viewOfRating(rating, Date.now())]);
  return { handle, name, bot, createdAt: formatTime(createdAt), ratings: Object.fromEntries(views) };
}
