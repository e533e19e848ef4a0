// A player's games: reading the list, and the ways to a seat. Those run one at a time, so that the limits are exact.
import { handleId, sameHandle } from "../../competition/handles.ts";
import { parseOpeningFleet } from "../../domain/game/deployment.ts";
import { accept, refuse } from "../../domain/result.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import { MAX_CHALLENGES, MAX_UNFINISHED_GAMES } from "../../protocol/limits.ts";
import type { MyGame, MyGamesReply } from "../../protocol/player-wire.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { SeatReply } from "../../protocol/wire.ts";
import { callLobby, callPlayer, callRoom, newGameId, repeatWith } from "../calls.ts";
import type { Body, GameNews, NewGame, Opened, SeatTaker } from "../game/rpc.ts";
import { fingerprint } from "../idempotency.ts";
import { type HostSecrets, hosting, hostReply, hostSecrets } from "../new-game.ts";
import { type GameList, type ListedGame, ownGames, shownGames } from "./game-list.ts";
import { identityOf } from "./keys.ts";
import type { PlayerStore } from "./player-store.ts";
import type { CreateOrder, Made, SeatOrder } from "./rpc.ts";
import type { PlayerState } from "./state.ts";

/** Rematches are free of the usual limit, but old tokens must not make the list endless. */
const MAX_WITH_REMATCHES = 4 * MAX_UNFINISHED_GAMES;

/** It reads the rooms themselves, so that a turn costs the player no write. */
export async function listGames(store: PlayerStore, { list, runner }: PlayerState): Body<MyGamesReply> {
  const entries: string[] = [];
  for (const entry of await Promise.all(shownGames(list).map((game) => readEntry(store, game)))) {
    // A room that is damaged for good must not hide the others.
    if (!entry.ok && entry.code !== "internal") return entry;
    if (entry.ok && entry.value) entries.push(entry.value);
  }
  return accept(
    `{"version":${list.version},"games":[${entries}],"runner":${JSON.stringify(runner ?? null)}}` as Json<MyGamesReply>,
  );
}

/** `null` for a game that is over. The list learns of that too, in case the room's own news is late. */
async function readEntry(store: PlayerStore, listed: ListedGame): Promise<CallResult<Json<MyGame> | null>> {
  const { token, invite } = listed;
  const glance = await callRoom(store.env, listed.game, "repeatable", (room) => room.glance(token ?? undefined));
  if (!glance.ok && glance.code !== "not_found") return glance;
  if (glance.ok && glance.value.status !== "finished")
    return accept(withGame({ token, invite: glance.value.status === "waiting" ? invite : null }, glance.value.game));
  store.hear({ ...listed, status: "finished" });
  return accept(null);
}

export async function createGame(
  store: PlayerStore,
  player: PlayerState,
  order: CreateOrder,
): Promise<CallResult<Made<SeatReply>>> {
  const { sitter, retryKey, near, drawn, settings: asked } = order;
  const { name = player.handle, fleet = "random" } = sitter;
  const canonical = {
    ...asked,
    first: drawn ? "random" : asked.first,
    challenge: asked.challenge && handleId(asked.challenge),
  };
  const command = JSON.stringify(canonical) + fingerprint({ type: "join", name, fleet }, asked.rules);
  const earlier = store.receipts.find<HostSecrets & { id: string; settings: Settings }>(retryKey, command);
  if (!earlier.ok) return earlier;

  let made = earlier.value;
  if (!made) {
    const settings = await checkNewGame(store, player, asked, fleet);
    if (!settings.ok) return settings;
    made = { id: newGameId(store.env), ...hostSecrets(asked), settings: settings.value };
    store.receipts.keep(retryKey, command, made);
  }
  const { id } = made;
  const [claims, start] = hosting(made.settings, sitter, made, identityOf(player));
  const hasExisted = player.list.ended.includes(id) || player.list.games.some(({ game }) => game === id);
  const opened = await callRoom(
    store.env,
    id,
    "repeatable",
    (room) => room.open(claims, hasExisted ? undefined : start),
    near,
  );
  const reply = hostReply(made, noteSeat(store, opened));
  return reply.ok ? accept({ id, body: reply.value }) : reply;
}

/** Gives the settings with the challenged player's handle as they spell it. */
async function checkNewGame(
  store: PlayerStore,
  player: PlayerState,
  settings: Settings,
  fleet: unknown,
): Promise<CallResult<Settings>> {
  const { challenge } = settings;
  const choice = parseOpeningFleet(fleet, settings);
  const refusal = choice.ok ? await checkRoomForOneMore(store, player.list) : choice;
  if (refusal || challenge === null) return refusal ?? accept(settings);
  if (sameHandle(challenge, player.handle)) return refuse("not_allowed", "You cannot challenge yourself.", "challenge");

  const rival = await callPlayer(store.env, challenge, "repeatable", (other) => other.profile());
  if (!rival.ok)
    return rival.code === "not_found"
      ? refuse("not_found", `There is no player called ${challenge}.`, "challenge")
      : rival;
  const sent = player.list.games.filter(
    ({ challenged, status }) => status === "waiting" && sameHandle(challenged, challenge),
  );
  if (await isAtLimit(store, sent, MAX_CHALLENGES, ["waiting"]))
    return refuse("not_allowed", `You have ${MAX_CHALLENGES} challenges waiting for ${rival.value.handle} already.`);
  return accept({ ...settings, challenge: rival.value.handle });
}

export async function joinGame(
  store: PlayerStore,
  player: PlayerState,
  id: string,
  invite: string,
  { sitter, retryKey }: SeatOrder,
): Body<SeatReply> {
  const isRetry = ownGames(player.list).some(({ game }) => game === id);
  const refusal = isRetry ? null : await checkRoomForOneMore(store, player.list);
  if (refusal) return refusal;
  const joined = await callRoom(store.env, id, repeatWith(retryKey), (room) =>
    room.joinAs(identityOf(player), invite, sitter, retryKey),
  );
  const seated = noteSeat(store, joined);
  return seated.ok ? accept(seated.value.body) : seated;
}

export async function quickMatch(
  store: PlayerStore,
  player: PlayerState,
  settings: Settings,
  pool: string,
  { sitter, retryKey, near }: SeatOrder,
): Promise<CallResult<Made<SeatReply>>> {
  const refusal = await checkRoomForOneMore(store, player.list);
  if (refusal) return refusal;
  const options = { near, player: identityOf(player) };
  const matched = await callLobby(store.env, settings, pool, repeatWith(retryKey), (lobby) =>
    lobby.match(settings, sitter, retryKey, options),
  );
  const seated = noteSeat(store, matched);
  return seated.ok ? accept({ id: seated.value.id, body: seated.value.body }) : seated;
}

/** A seat's token outlives a change of key, so that no game is lost. But it starts no more, or a stolen one would never end. */
export async function openRematch(
  store: PlayerStore,
  id: string,
  claim: SeatTaker,
  start?: NewGame,
): Promise<CallResult<Opened>> {
  const { player } = store;
  if (!player || (claim.account?.issuedAt ?? 0) <= player.keyChangedAt)
    return refuse(
      "not_allowed",
      "This seat's player has changed their key or been deleted, so it starts no rematch. Make a new game.",
    );
  if (ownGames(player.list).length >= MAX_WITH_REMATCHES)
    return refuse("not_allowed", `You have ${MAX_WITH_REMATCHES} unfinished games. Finish one first.`);
  return noteSeat(store, await callRoom(store.env, id, "repeatable", (room) => room.open([claim], start)));
}

/** The room sends this news too, but a game that a player sat down in is to be in their list at once. */
function noteSeat<Seat extends { readonly news?: GameNews }>(
  store: PlayerStore,
  seat: CallResult<Seat>,
): CallResult<Seat> {
  if (seat.ok && seat.value.news) store.hear(seat.value.news);
  return seat;
}

async function checkRoomForOneMore(store: PlayerStore, list: GameList): Promise<Failure | null> {
  if (!(await isAtLimit(store, ownGames(list), MAX_UNFINISHED_GAMES, ["waiting", "placing", "playing"]))) return null;
  return refuse(
    "not_allowed",
    `You have ${MAX_UNFINISHED_GAMES} unfinished games, which is the most. Finish or cancel one first.`,
  );
}

/** Before anything is refused the rooms are asked, since news of them may still be on its way. */
async function isAtLimit(
  store: PlayerStore,
  games: readonly ListedGame[],
  limit: number,
  counted: readonly string[],
): Promise<boolean> {
  if (games.length < limit) return false;
  const glances = await Promise.all(
    games.map(({ game }) => callRoom(store.env, game, "repeatable", (room) => room.glance(undefined))),
  );
  return (
    glances.filter((glance) => (glance.ok ? counted.includes(glance.value.status) : glance.code === "unavailable"))
      .length >= limit
  );
}
