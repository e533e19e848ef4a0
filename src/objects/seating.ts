import { accept, refuse } from "../domain/result.ts";
import { type Pair, type SeatIndex, withSeat } from "../domain/seat.ts";
import type { Settings } from "../domain/settings.ts";
import type { GameView } from "../domain/view.ts";
import { digest, newSecret, tokenFor } from "../platform/secrets.ts";
import { NO_SUCH_GAME } from "../platform/stubs.ts";
import type { Outcome } from "../protocol/problems.ts";
import type { Player } from "../protocol/requests.ts";
import type { SeatReply } from "../protocol/wire.ts";
import { planCommand } from "./commands.ts";
import type { Ledger } from "./ledger.ts";
import { joining, opening } from "./play.ts";
import type { Room } from "./room.ts";

interface Access {
  readonly tokens: Pair<string | null>;
  readonly invite?: string;
}

export function openGame(
  room: Room,
  settings: Settings,
  seat: SeatIndex,
  player: Player,
  access: Access,
): Outcome<GameView> {
  const facts = opening(settings, seat, player);
  return facts.ok ? accept(room.view(room.start({ time: Date.now(), facts: facts.value, ...access }), seat)) : facts;
}

/** `token` is for a seat that has none yet. */
export function takeSeat(
  room: Room,
  ledger: Ledger,
  seat: SeatIndex,
  player: Player,
  { token, key }: { readonly token?: string; readonly key?: string } = {},
): Outcome<GameView> {
  const plan = planCommand(ledger, seat, joining(seat, player), key);
  if (!plan.ok) return plan;
  const tokens = token === undefined ? undefined : withSeat(ledger.tokens, seat, digest(token));
  if (plan.value.entry) room.commit(ledger, { ...plan.value.entry, tokens });
  return accept(room.view(ledger, seat));
}

export function createGame(room: Room, settings: Settings, player: Player): Outcome<SeatReply> {
  const token = newSecret();
  const invite = settings.opponent === "human" ? newSecret() : undefined;
  const access = { tokens: [digest(token), null], invite: invite && digest(invite) } as const;
  return seatReply(token, openGame(room, settings, 0, player, access), invite);
}

export function joinByInvite(room: Room, invite: string, player: Player, key: string | undefined): Outcome<SeatReply> {
  const ledger = room.current();
  if (!ledger) return NO_SUCH_GAME;
  if (ledger.invite !== digest(invite)) return refuse("bad_invite", "This invite is not for this game.");
  const token = tokenFor(key, invite);
  // The key can fetch the token again, so it too is stored as a hash.
  return seatReply(token, takeSeat(room, ledger, 1, player, { token, key: key && digest(key) }));
}

/** Safe to repeat: a token that has a seat gets that seat again. With `settings`, opens the game if there is none. */
export function seatMatched(room: Room, token: string, player: Player, settings?: Settings): Outcome<SeatReply> {
  const ledger = room.current();
  if (!ledger) {
    return settings
      ? seatReply(token, openGame(room, settings, 0, player, { tokens: [digest(token), null] }))
      : NO_SUCH_GAME;
  }
  const seat = ledger.seatOf(token);
  return seatReply(
    token,
    seat === undefined ? takeSeat(room, ledger, 1, player, { token }) : accept(room.view(ledger, seat)),
  );
}

function seatReply(token: string, game: Outcome<GameView>, invite: string | null = null): Outcome<SeatReply> {
  return game.ok ? accept({ token, invite, game: game.value }) : game;
}
