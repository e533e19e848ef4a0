// A player's ways to a seat: creating a game, joining one, a quick match and a rematch.
import { handleId, sameHandle } from "../../competition/handles.ts";
import { formatPuzzleId } from "../../competition/puzzle.ts";
import { parseOpeningFleet } from "../../domain/game/deployment.ts";
import { accept, refuse } from "../../domain/result.ts";
import type { Settings, StoredSettings } from "../../domain/rules/settings.ts";
import { operatorSettings } from "../../platform/operator.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { SeatReply } from "../../protocol/wire/games.ts";
import { callLobby, callRoom, newGameId, repeatWith, WRONG_KEY } from "../calls.ts";
import type { Body, GameNews, Identity, NewGame, Opened, SeatTaker } from "../game/rpc.ts";
import { withPlaceInHall } from "../listing.ts";
import { type HostSecrets, hosting, hostReply, hostSecrets, puzzleOf, withPuzzleFleet } from "../new-game.ts";
import { fingerprint } from "../shared/idempotency.ts";
import { hasHadSeat } from "./game-list.ts";
import { BANNED, identityOf } from "./keys.ts";
import { takeNews } from "./news.ts";
import type { PlayerStore } from "./player-store.ts";
import type { CreateOrder, Made, SeatOrder } from "./rpc.ts";
import { type SeatLimits, TOO_MANY_GAMES } from "./seat-limits.ts";
import type { PlayerState } from "./state.ts";

const ATTEMPT_DELETED: Failure = refuse(
  "not_allowed",
  "You have had your one attempt at this puzzle, and its game has been deleted.",
);

/** A player whose key has been checked, as they were when their request arrived. */
export interface Seeker {
  readonly store: PlayerStore;
  readonly limits: SeatLimits;
  readonly player: PlayerState;
}

/** What is decided about a new game before its room is called. A receipt stores it, so that a retry opens the same one. */
interface PlannedGame extends HostSecrets {
  readonly id: string;
  readonly settings: StoredSettings;
}

export async function createGame(seeker: Seeker, order: CreateOrder): Promise<CallResult<Made<SeatReply>>> {
  const { store, limits, player } = seeker;
  const identity = identityOf(store, player);
  const command = commandOf(order, player.handle);
  const earlier = (): CallResult<PlannedGame | undefined> => store.receipts.find(order.idempotencyKey, command);
  const known = earlier();
  if (!known.ok) return known;
  const settings = known.value ? accept(order.settings) : checkNewGame(seeker, order);
  if (!settings.ok) return settings;
  const puzzle = puzzleOf(settings.value);
  const isRetry = (): boolean => {
    const planned = earlier();
    return !planned.ok || Boolean(planned.value ?? (puzzle && store.attempts.find(puzzle)));
  };
  return limits.withRoom({ settings: settings.value, isRetry }, async () => {
    // A request with the same idempotency key may have gone ahead while this one waited for room.
    const planned = earlier();
    if (!planned.ok) return planned;
    const game = planned.value ?? plan(store, settings.value);
    if (!planned.value) store.receipts.keep(order.idempotencyKey, command, game);
    return openPlanned(store, identity, order, game);
  });
}

/** The same text for every spelling of one request, and for a retry that meets a new day. */
function commandOf({ settings, seatChoice, drawn, isForToday }: CreateOrder, handle: string): string {
  const { name = handle, fleet = "random" } = seatChoice;
  const { rules, first, challenge, puzzle } = settings;
  const canonical = {
    ...settings,
    first: drawn ? "random" : first,
    challenge: challenge && handleId(challenge),
    puzzle: puzzle ? `${puzzle.name} ${isForToday ? "today" : puzzle.day}` : undefined,
  };
  return JSON.stringify(canonical) + fingerprint({ type: "join", name, fleet }, rules);
}

/** Gives the settings with the challenged player's handle as they spell it. */
function checkNewGame({ player }: Seeker, order: CreateOrder): CallResult<Settings> {
  const { settings, seatChoice, rival } = order;
  const { challenge } = settings;
  const fleet = parseOpeningFleet(seatChoice.fleet ?? "random", settings);
  if (!fleet.ok) return fleet;
  if (challenge === null) return accept(settings);
  if (sameHandle(challenge, player.handle)) return refuse("not_allowed", "You cannot challenge yourself.", "challenge");
  return rival.ok ? accept({ ...settings, challenge: rival.value }) : rival;
}

/** A player who has attempted this puzzle is given that game again. */
function plan(store: PlayerStore, settings: Settings): PlannedGame {
  const fresh = { id: newGameId(store.env), ...hostSecrets(settings), settings };
  const puzzle = puzzleOf(settings);
  if (!puzzle) return fresh;
  const { game, token } =
    store.attempts.find(puzzle) ??
    store.attempts.add(puzzle, fresh.id, fresh.token, operatorSettings(store.env).retentionMs);
  return { ...fresh, id: game, token };
}

async function openPlanned(
  store: PlayerStore,
  identity: Identity,
  { seatChoice, near }: SeatOrder,
  game: PlannedGame,
): Promise<CallResult<Made<SeatReply>>> {
  const { id, settings } = game;
  const puzzle = puzzleOf(settings);
  const hasExisted = puzzle ? store.attempts.find(puzzle)?.opened : store.player && hasHadSeat(store.player.list, id);
  const request = puzzle && !hasExisted ? await withPuzzleFleet(store.env, puzzle, seatChoice) : accept(seatChoice);
  if (!request.ok) return request;
  // A deletion during that call may have reached the puzzle before it existed, and would then leave a leader behind.
  if (!store.player) return WRONG_KEY;

  const [takers, start] = hosting(settings, request.value, game, identity);
  const open = async (): Promise<CallResult<Opened>> =>
    callRoom(store.env, id, "repeatable", (room) => room.open(takers, hasExisted ? undefined : start), near);
  const opened = await (settings.listed && !hasExisted ? withPlaceInHall(store.env, identity, id, open) : open());
  if (puzzle && opened.ok && !hasExisted && store.player) {
    store.attempts.noteOpened(puzzle);
    if (store.player.cardChangedAt > 0) store.addErrands({ puzzle: [formatPuzzleId(puzzle)] });
  }
  if (puzzle && !opened.ok && opened.code === "not_found") return ATTEMPT_DELETED;
  const reply = hostReply(game, noteSeat(store, opened));
  return reply.ok ? accept({ id, body: reply.value }) : reply;
}

export function joinGame(
  { store, limits, player }: Seeker,
  id: string,
  invite: string,
  { seatChoice, idempotencyKey }: SeatOrder,
): Body<SeatReply> {
  const identity = identityOf(store, player);
  const isRetry = (): boolean => hasHadSeat(store.player?.list ?? player.list, id.toLowerCase());
  return limits.withRoom({ isRetry }, async () => {
    const joined = await callRoom(store.env, id, repeatWith(idempotencyKey), (room) =>
      room.joinAs(identity, invite, seatChoice, idempotencyKey),
    );
    const seated = noteSeat(store, joined);
    return seated.ok ? accept(seated.value.body) : seated;
  });
}

export async function quickMatch(
  { store, limits, player }: Seeker,
  settings: Settings,
  pool: string,
  { seatChoice, idempotencyKey, near }: SeatOrder,
): Promise<CallResult<Made<SeatReply>>> {
  const identity = identityOf(store, player);
  const match = async (onlyRetry: boolean): Promise<CallResult<Made<SeatReply>>> => {
    const options = { near, player: identity, onlyRetry };
    const matched = await callLobby(store.env, settings, pool, repeatWith(idempotencyKey), (lobby) =>
      lobby.match(settings, seatChoice, idempotencyKey, options),
    );
    const seated = noteSeat(store, matched);
    return seated.ok ? accept({ id: seated.value.id, body: seated.value.body }) : seated;
  };
  const seat = await limits.withRoom({}, () => match(false));
  if (seat !== TOO_MANY_GAMES || idempotencyKey === undefined) return seat;
  // Only the lobby knows whether this idempotency key has a seat already.
  const again = await match(true);
  return !again.ok && again.code === "not_allowed" ? seat : again;
}

/**
 * A seat's token outlives a change of key, so that no game is lost. But it then starts no rematch, or somebody who had
 * stolen the old key could play under this handle for ever.
 */
export async function openRematch(
  { store, limits }: Omit<Seeker, "player">,
  id: string,
  { account, ...taker }: SeatTaker,
  start?: NewGame,
): Promise<CallResult<Opened>> {
  const { player } = store;
  if (!player || !account || account.issuedAt <= player.keyChangedAt)
    return refuse(
      "not_allowed",
      "This seat's player has changed their key or been deleted, so it starts no rematch. Make a new game.",
    );
  if (player.banned) return BANNED;
  const takers = [{ ...taker, account: { ...account, ...identityOf(store, player), issuedAt: account.issuedAt } }];
  const isRetry = (): boolean => hasHadSeat(store.player?.list ?? player.list, id);
  return limits.withRoom({ settings: start?.settings, isRematch: true, isRetry }, async () =>
    noteSeat(store, await callRoom(store.env, id, "repeatable", (room) => room.open(takers, start))),
  );
}

/** The room sends this news too, later, but a game that a player sat down in is to be in their list at once. */
function noteSeat<Seat extends { readonly news?: GameNews }>(
  store: PlayerStore,
  seat: CallResult<Seat>,
): CallResult<Seat> {
  if (seat.ok && seat.value.news) takeNews(store, seat.value.news);
  return seat;
}
