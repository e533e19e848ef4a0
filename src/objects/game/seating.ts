import type { Command } from "../../domain/decide.ts";
import { blankGame, evolve } from "../../domain/evolve.ts";
import type { Fact } from "../../domain/facts.ts";
import { accept, refuse } from "../../domain/result.ts";
import { type Pair, type SeatIndex, withSeat } from "../../domain/seat.ts";
import { digest, tokenFor } from "../../platform/secrets.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import type { Outcome } from "../../protocol/problems.ts";
import type { Sitter } from "../../protocol/requests.ts";
import type { SeatReply } from "../../protocol/wire.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import { notePresence, waiterHasLeft } from "./callers.ts";
import { decideWithComputer, runCommand } from "./commands.ts";
import type { History } from "./history.ts";
import type { LiveGame } from "./live-game.ts";
import type { Claim, NewGame, Opened } from "./rpc.ts";

/** The one way that a game is opened: for its creator, a quick match, a rematch or a tournament. */
export function open(live: LiveGame, claims: readonly Claim[], start?: NewGame): Outcome<Opened> {
  const existing = live.current();
  const seated = existing ? seatClaims(live, existing, claims) : start ? begin(live, start, claims) : NO_SUCH_GAME;
  if (!seated.ok) return seated;
  const history = seated.value;
  const game = live.view(history, history.seatOf(claims[0].tokenHash) ?? null);
  return accept({ waiting: history.game.status === "waiting", game });
}

export function joinByInvite(live: LiveGame, invite: string, sitter: Sitter, key?: string): Outcome<Json<SeatReply>> {
  const history = live.current();
  if (!history) return NO_SUCH_GAME;
  if (history.invite !== digest(invite)) return refuse("bad_invite", "This invite is not for this game.");
  const token = tokenFor(key, invite);
  // The key can fetch the token again, so it too is stored as a hash.
  const joined = takeSeat(live, history, 1, { ...sitter, tokenHash: digest(token) }, key && digest(key));
  return joined.ok ? accept(withGame({ token, invite: null }, live.view(history, 1))) : joined;
}

/** A game's first row holds its creation, its first seats, and any opponent that is not a person. */
function begin(live: LiveGame, start: NewGame, claims: readonly Claim[]): Outcome<History> {
  const { settings, inviteHash } = start;
  let tokens = start.tokens ?? [null, null];
  const joins = claims.map((claim): [SeatIndex, Sitter] => {
    const seat = seatFor(claim, tokens);
    tokens = withSeat(tokens, seat, claim.tokenHash);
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
  return accept(live.commit({ time: Date.now(), facts, tokens, invite: inviteHash }));
}

/** Only a claim's first call changes anything. */
function seatClaims(live: LiveGame, history: History, claims: readonly Claim[]): Outcome<History> {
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

function takeSeat(live: LiveGame, history: History, seat: SeatIndex, claim: Claim, key?: string): Outcome<unknown> {
  const alongside = { tokens: withSeat(history.tokens, seat, claim.tokenHash) };
  return runCommand({ live, history, viewer: seat }, joining(seat, claim), { key, alongside });
}

/** Seat 1 if both are spoken for, which the rules then refuse. */
function seatFor({ tokenHash }: Claim, [first, second]: Pair<string | null>): SeatIndex {
  return first === tokenHash || (first === null && second !== tokenHash) ? 0 : 1;
}

function joining(seat: SeatIndex, { name = `Player ${seat + 1}`, fleet = "random" }: Sitter): Command {
  return { type: "join", name, fleet };
}
