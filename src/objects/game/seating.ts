import { sameHandle } from "../../competition/handles.ts";
import type { Command } from "../../domain/game/decide.ts";
import { blankGame, evolve } from "../../domain/game/evolve.ts";
import type { Fact } from "../../domain/game/facts.ts";
import { type Pair, type SeatIndex, withSeat } from "../../domain/game/seat.ts";
import { accept, refuse } from "../../domain/result.ts";
import { digest, tokenFor } from "../../platform/secrets.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { SeatRequest } from "../../protocol/requests.ts";
import type { GameReply } from "../../protocol/wire.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import { scopedKey } from "../idempotency.ts";
import { claimFor } from "../new-game.ts";
import { notePresence, waiterHasLeft } from "./callers.ts";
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
export function open(live: StoredGame, asked: readonly SeatTaker[], start?: NewGame): CallResult<Opened> {
  const existing = live.current();
  const claims = existing ? asked.map((claim) => withOwnToken(claim, existing)) : asked;
  const canBegin = start && !live.isDeleted;
  const seated = existing ? seatClaims(live, existing, claims) : canBegin ? begin(live, start, claims) : NO_SUCH_GAME;
  if (!seated.ok) return seated;
  const history = seated.value;
  const seat = seatFor(claims[0], history.tokens);
  return accept({
    waiting: history.game.status === "waiting",
    game: live.view(history, seat),
    news: newsFor(history, live.id, seat),
  });
}

export function joinByInvite(
  live: StoredGame,
  invite: string,
  sitter: SeatRequest,
  key?: string,
  player?: Identity,
): CallResult<Seated> {
  const history = live.current();
  if (!history) return NO_SUCH_GAME;
  if (history.invite !== digest(invite)) return refuse("bad_invite", "This invite is not for this game.");
  const ownKey = scopedKey(key, player);
  const token = tokenFor(ownKey, invite);
  // The key can fetch the token again, so it too is stored as a hash.
  const keyHash = ownKey && digest(ownKey);
  const refusal = keyHash && history.entryWithKey(1, keyHash) ? null : checkGuest(history, player);
  if (refusal) return refusal;
  const joined = takeSeat(live, history, 1, claimFor(sitter, token, player), keyHash);
  if (!joined.ok) return joined;
  return accept({ body: withGame({ token, invite: null }, live.view(history, 1)), news: newsFor(history, live.id, 1) });
}

export function declineChallenge(live: StoredGame, handle: string): CallResult<Json<GameReply>> {
  const history = live.current();
  if (!history) return NO_SUCH_GAME;
  if (!sameHandle(history.game.settings.challenge, handle))
    return refuse("unauthorized", "A key can only decline a challenge to its player. Send the seat's token.");
  const cancelled = runCommand({ live, history, viewer: 1 }, { type: "cancel" }, {});
  return cancelled.ok ? accept(withGame({}, live.view(history, null))) : cancelled;
}

function checkGuest({ game, accounts }: History, player: Identity | undefined): Failure | null {
  const { challenge, rated } = game.settings;
  if (player && accounts.some((account) => sameHandle(account?.handle, player.handle)))
    return refuse("not_allowed", "You have a seat in this game already, and nobody plays themselves.");
  if (challenge && !sameHandle(player?.handle, challenge))
    return refuse("not_allowed", `This game is a challenge to ${challenge} alone.`);
  return rated && !player ? refuse("unauthorized", "This game is rated, so joining it takes a player's key.") : null;
}

/** Nobody plays themselves: a player who has a seat in an unfinished game is given that one again. */
function withOwnToken(claim: SeatTaker, { accounts, game }: History): SeatTaker {
  const own = accounts.find((account) => account && sameHandle(claim.account?.handle, account.handle));
  return own && game.status !== "finished" ? { ...claim, tokenHash: digest(own.token), account: own } : claim;
}

/** A game's first row holds its creation, its first seats, and any opponent that is not a person. */
function begin(live: StoredGame, start: NewGame, claims: readonly SeatTaker[]): CallResult<History> {
  const { settings, inviteHash, readableInvite } = start;
  let holders: Holders = { tokens: start.tokens ?? [null, null], accounts: start.accounts };
  const joins = claims.map((claim): [SeatIndex, Joiner] => {
    const seat = seatFor(claim, holders.tokens);
    holders = withHolder(holders, seat, claim);
    return [seat, claim];
  });
  if (settings.opponent === "computer") joins.push([1, { name: "Computer" }]);
  if (settings.opponent === "none") joins.push([1, { name: "Target", fleet: claims[0].fleet }]);

  const facts: Fact[] = [{ type: "created", settings }];
  for (const [seat, sitter] of joins) {
    const decision = decideWithComputer(evolve(blankGame(settings), facts, 0), facts, seat, joining(seat, sitter));
    if (!decision.ok) return decision;
    facts.push(...decision.value);
  }
  return accept(live.commit({ time: Date.now(), facts, ...holders, invite: inviteHash, readableInvite }));
}

/** Only a claim's first call changes anything. */
function seatClaims(live: StoredGame, history: History, claims: readonly SeatTaker[]): CallResult<History> {
  for (const claim of claims) {
    const kept = history.seatOf(claim.tokenHash);
    if (kept !== undefined && (history.game.seats[kept] || history.game.status === "finished")) {
      notePresence(live, history, "request");
      continue;
    }
    if (waiterHasLeft(live, history))
      live.commit({ time: Date.now(), facts: [{ type: "finished", winner: null, reason: "unmatched" }] });
    const taken = takeSeat(live, history, seatFor(claim, history.tokens), claim);
    if (!taken.ok) return taken;
  }
  return accept(history);
}

function takeSeat(
  live: StoredGame,
  history: History,
  seat: SeatIndex,
  claim: SeatTaker,
  key?: string,
): CallResult<unknown> {
  const alongside = withHolder({ tokens: history.tokens, accounts: claim.account && history.accounts }, seat, claim);
  return runCommand({ live, history, viewer: seat }, joining(seat, claim), { key, alongside });
}

function withHolder({ tokens, accounts }: Holders, seat: SeatIndex, { tokenHash, account }: SeatTaker): Holders {
  return {
    tokens: withSeat(tokens, seat, tokenHash),
    accounts: account ? withSeat(accounts ?? [null, null], seat, account) : accounts,
  };
}

/** Seat 1 if both are spoken for, which the rules then refuse. */
function seatFor({ tokenHash }: SeatTaker, [first, second]: Pair<string | null>): SeatIndex {
  return first === tokenHash || (first === null && second !== tokenHash) ? 0 : 1;
}

function joining(
  seat: SeatIndex,
  { account, name = account?.handle ?? `Player ${seat + 1}`, fleet = "random" }: Joiner,
): Command {
  return { type: "join", name, fleet, player: account?.handle };
}
