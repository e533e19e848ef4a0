import { sameHandle } from "../../competition/handles.ts";
import type { Command } from "../../domain/game/decide.ts";
import { blankGame, evolve } from "../../domain/game/evolve.ts";
import type { Fact } from "../../domain/game/facts.ts";
import { isToAct } from "../../domain/game/game.ts";
import { type Pair, SEATS, type SeatIndex, withSeat } from "../../domain/game/seat.ts";
import { accept, refuse } from "../../domain/result.ts";
import { checkFleetFits } from "../../domain/rules/settings.ts";
import { digest, tokenFor } from "../../platform/secrets.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { SeatChoice } from "../../protocol/requests.ts";
import type { GameReply } from "../../protocol/wire/games.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import { claimFor } from "../new-game.ts";
import { scopedKey } from "../shared/idempotency.ts";
import { restarted } from "../shared/webhook.ts";
import { hasBlocked, isPrivate, noteHostSeen, PRIVATE_GAME } from "./callers.ts";
import { decideWithComputer, runCommand } from "./commands.ts";
import type { History } from "./history.ts";
import { newsFor } from "./news.ts";
import type { Identity, NewGame, Opened, PlayerSeat, Seated, SeatTaker } from "./rpc.ts";
import type { StoredGame } from "./stored-game.ts";

type Joiner = Omit<SeatTaker, "tokenHash">;

interface Holders {
  readonly tokens: Pair<string | null>;
  readonly accounts?: Pair<PlayerSeat | null>;
}

/** The one way that a game is opened: for its creator, a quick match, a rematch or a tournament. */
export function open(stored: StoredGame, asked: readonly SeatTaker[], start?: NewGame): CallResult<Opened> {
  const existing = stored.current();
  const takers = existing ? asked.map((taker) => withOwnToken(taker, existing)) : asked;
  const seatsBefore = existing?.game.seats;
  const canBegin = start && !stored.isDeleted;
  const seated = existing
    ? seatTakers(stored, existing, takers)
    : canBegin
      ? begin(stored, start, takers)
      : NO_SUCH_GAME;
  if (!seated.ok) return seated;
  const history = seated.value;
  const seat = seatFor(takers[0], history.tokens);
  const { webhook, device } = takers[0];
  // Only the call that takes the seat sets these, so that a repeat does not undo what the seat has done since.
  if ((webhook || device) && !seatsBefore?.[seat] && history.game.seats[seat]) {
    if (webhook) stored.webhooks.set(seat, restarted(webhook));
    if (device) stored.notices.subscribers[seat].subscribe(device);
    void stored.context.sendPending();
  }
  return accept({
    waiting: history.game.status === "waiting",
    game: stored.view(history, seat),
    news: newsFor(history, stored.id, seat),
  });
}

export function joinByInvite(
  stored: StoredGame,
  invite: string,
  request: SeatChoice,
  idempotencyKey?: string,
  player?: Identity,
): CallResult<Seated> {
  const history = stored.current();
  if (!history) return NO_SUCH_GAME;
  if (isPrivate(history)) return PRIVATE_GAME;
  if (history.invite !== digest(invite)) return refuse("bad_invite", "This invite is not for this game.");
  const ownKey = scopedKey(idempotencyKey, player);
  const token = tokenFor(ownKey, invite);
  // The idempotency key can fetch the token again, so it too is stored as a hash.
  const keyHash = ownKey && digest(ownKey);
  const refusal = keyHash && history.entryWithKey(1, keyHash) ? null : checkGuest(history, player);
  if (refusal) return refusal;
  const joined = takeSeat(stored, history, 1, claimFor(request, token, player), keyHash);
  if (!joined.ok) return joined;
  return accept({
    body: withGame({ token, invite: null }, stored.view(history, 1)),
    news: newsFor(history, stored.id, 1),
  });
}

/** Anyone can read a listed game's invite, so its host's blocks are the only door. The refusal does not name them. */
export async function checkHostBlocks(stored: StoredGame, guest: string): Promise<CallResult<null>> {
  const history = stored.current();
  if (!history?.game.settings.listed || history.game.status !== "waiting") return accept(null);
  const blocked = await hasBlocked(stored.env, history.handleAt(0), guest);
  if (!blocked.ok) return blocked;
  return blocked.value ? refuse("not_allowed", "You cannot take this seat. Choose another game.") : accept(null);
}

export function declineChallenge(stored: StoredGame, handle: string): CallResult<Json<GameReply>> {
  const history = stored.current();
  if (!history) return NO_SUCH_GAME;
  if (!sameHandle(history.game.settings.challenge, handle))
    return refuse("unauthorized", "A key can only decline a challenge to its player. Send the seat's token.");
  const cancelled = runCommand({ stored, history, viewer: 1 }, { type: "cancel" }, {});
  return cancelled.ok ? accept(withGame({}, stored.view(history, null))) : cancelled;
}

export function withdraw(stored: StoredGame, handle: string): CallResult<null> {
  const history = stored.current();
  if (!history) return NO_SUCH_GAME;
  const viewer = SEATS.find((seat) => sameHandle(history.handleAt(seat), handle));
  if (viewer === undefined || history.game.status !== "waiting") return accept(null);
  const cancelled = runCommand({ stored, history, viewer }, { type: "cancel" }, {});
  return cancelled.ok ? accept(null) : cancelled;
}

export function noteDevice(stored: StoredGame, handle: string): CallResult<null> {
  const history = stored.current();
  if (!history) return NO_SUCH_GAME;
  const seat = SEATS.find((index) => sameHandle(history.players[index]?.handle, handle));
  const player = seat === undefined ? null : history.players[seat];
  if (seat !== undefined && player && !player.hasPush && history.game.settings.opponent === "human") {
    const accounts = withSeat(history.players, seat, { ...player, hasPush: true });
    stored.commit({ time: Date.now(), facts: [], accounts });
  }
  return accept(null);
}

function checkGuest({ game, players }: History, player: Identity | undefined): Failure | null {
  const { challenge, rated } = game.settings;
  if (player && players.some((seated) => sameHandle(seated?.handle, player.handle)))
    return refuse("not_allowed", "You have a seat in this game already, and nobody plays themselves.");
  if (challenge && !sameHandle(player?.handle, challenge))
    return refuse("not_allowed", `This game is a challenge to ${challenge} alone.`);
  return rated && !player ? refuse("unauthorized", "This game is rated, so joining it takes a player's key.") : null;
}

/** Nobody plays themselves: a player who has a seat in an unfinished game is given that one again. */
function withOwnToken(taker: SeatTaker, { players, game }: History): SeatTaker {
  const own = players.find((account) => account && sameHandle(taker.account?.handle, account.handle));
  if (!own || game.status === "finished") return taker;
  return {
    ...taker,
    tokenHash: digest(own.token),
    account: { ...own, ...taker.account, token: own.token, issuedAt: own.issuedAt },
  };
}

/** A game's first row holds its creation, its first seats, and any opponent that is not a person. */
function begin(stored: StoredGame, start: NewGame, takers: readonly SeatTaker[]): CallResult<History> {
  const { settings, inviteHash, readableInvite, pastFleets, offerSeen } = start;
  // The rules of a rematch and of a tournament have been checked before.
  const misfit = settings.previous || settings.tournament ? null : checkFleetFits(blankGame(settings).settings.rules);
  if (misfit) return misfit;
  let holders: Holders = { tokens: start.tokens ?? [null, null], accounts: start.accounts };
  const joins = takers.map((taker): [SeatIndex, Joiner] => {
    const seat = seatFor(taker, holders.tokens);
    holders = withHolder(holders, seat, taker);
    return [seat, taker];
  });
  if (settings.opponent === "computer") joins.push([1, { name: "Computer" }]);
  if (settings.opponent === "none") joins.push([1, { name: "Target", fleet: takers[0].fleet }]);

  const facts: Fact[] = [{ type: "created", settings }];
  for (const [seat, request] of joins) {
    const game = evolve(blankGame(settings), facts, 0);
    const decision = decideWithComputer({ game, facts, pastFleets: pastFleets ?? [] }, seat, joining(seat, request));
    if (!decision.ok) return decision;
    facts.push(...decision.value);
  }
  // A tournament seats its players, so neither knows yet that their clock is running.
  const nudge = settings.tournament
    ? SEATS.filter((seat) => isToAct(evolve(blankGame(settings), facts, 0), seat))
    : undefined;
  const extras = { invite: inviteHash, readableInvite, pastFleets, offerSeen, nudge };
  return accept(stored.commit({ time: Date.now(), facts, ...holders, ...extras }));
}

/** A taker who is seated already changes nothing, which makes `open` safe to repeat. */
function seatTakers(stored: StoredGame, history: History, takers: readonly SeatTaker[]): CallResult<History> {
  for (const taker of takers) {
    const kept = history.seatOf(taker.tokenHash);
    if (kept !== undefined && (history.game.seats[kept] || history.game.status === "finished")) {
      noteHostSeen(stored, history, "request");
      continue;
    }
    if (stored.presence.hostHasLeft(history)) stored.endUnmatched();
    const taken = takeSeat(stored, history, seatFor(taker, history.tokens), taker);
    if (!taken.ok) return taken;
  }
  return accept(history);
}

function takeSeat(
  stored: StoredGame,
  history: History,
  seat: SeatIndex,
  taker: SeatTaker,
  idempotencyKey?: string,
): CallResult<unknown> {
  const alongside = withHolder({ tokens: history.tokens, accounts: taker.account && history.players }, seat, taker);
  return runCommand({ stored, history, viewer: seat }, joining(seat, taker), { idempotencyKey, alongside });
}

function withHolder({ tokens, accounts }: Holders, seat: SeatIndex, { tokenHash, account }: SeatTaker): Holders {
  return {
    tokens: withSeat(tokens, seat, tokenHash),
    accounts: account ? withSeat(accounts ?? [null, null], seat, account) : accounts,
  };
}

/** The seat that is kept for the token, or else a free one. If neither is free it is seat 1, which the rules refuse. */
function seatFor({ tokenHash }: SeatTaker, [first, second]: Pair<string | null>): SeatIndex {
  return first === tokenHash || (first === null && second !== tokenHash) ? 0 : 1;
}

function joining(
  seat: SeatIndex,
  { account, name = account?.name ?? account?.handle ?? `Player ${seat + 1}`, fleet = "random" }: Joiner,
): Command {
  return { type: "join", name, fleet, player: account?.handle };
}
