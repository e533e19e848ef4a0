// Telling a seat that is away that the game needs it, or has ended. A seat's own device is sent a turn notice from
// here. A player is nudged instead: that is news for their object (news.ts), which has their list, webhook and devices.
import { evolve } from "../../domain/game/evolve.ts";
import type { Fact } from "../../domain/game/facts.ts";
import { type Game, isToAct } from "../../domain/game/game.ts";
import { mapSeats, otherSeat, type Pair, SEATS, type SeatIndex } from "../../domain/game/seat.ts";
import { isSlow } from "../../domain/rules/rules.ts";
import type { TurnNotice } from "../../protocol/wire/push.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import { PushSubscribers } from "../shared/push.ts";
import type { History } from "./history.ts";
import type { Presence } from "./presence.ts";

export class Notices {
  /** By seat. Each keeps one device. */
  readonly subscribers: Pair<PushSubscribers>;
  readonly #id: string;
  readonly #presence: Presence;

  constructor(context: ObjectContext, presence: Presence) {
    this.subscribers = mapSeats((seat) => new PushSubscribers(context, `push ${seat}`, 1));
    this.#id = context.id;
    this.#presence = presence;
  }

  /** The seats that are to be told of these facts, which are yet to be recorded. Without an `actor`, the clock made them. */
  seatsToTell(history: History, facts: readonly Fact[], actor?: SeatIndex): SeatIndex[] {
    const { game } = history;
    const away = SEATS.filter(
      (seat) => seat !== actor && this.#listens(history, seat, facts) && !this.#presence.has(seat),
    );
    if (away.length === 0 || game.status === "finished") return [];
    const after = evolve(game, facts, 0);
    const isNewlyToAct = (seat: SeatIndex): boolean =>
      isToAct(after, seat) && (after.status !== game.status || !isToAct(game, seat));
    return away.filter((seat) => game.seats[seat] && (after.status === "finished" || isNewlyToAct(seat)));
  }

  /** The room must call `sendPending` afterwards. */
  notify(game: Game, seat: SeatIndex, type = typeOfNotice(game)): void {
    this.subscribers[seat].notify(noticeOf(game, this.#id, seat, type));
  }

  hasDevice(seat: SeatIndex): boolean {
    return this.subscribers[seat].devices.length > 0;
  }

  /** A nudge costs rows. So in a quick game, a player who cannot be reached is told only what they would be told anyway. */
  #listens({ game, players }: History, seat: SeatIndex, facts: readonly Fact[]): boolean {
    if (this.hasDevice(seat)) return true;
    const player = players[seat];
    if (!player) return false;
    const changesStatus = facts.some(({ type }) => type === "joined" || type === "started" || type === "finished");
    return Boolean(changesStatus || player.hasWebhook || player.hasPush) || isSlow(game.settings.rules);
  }
}

export function noticeOf(game: Game, id: string, seat: SeatIndex, type = typeOfNotice(game)): TurnNotice {
  return { type, game: id, opponent: game.seats[otherSeat(seat)]?.name ?? game.settings.challenge ?? "" };
}

function typeOfNotice({ status }: Game): TurnNotice["type"] {
  return status === "finished" ? "finished" : "turn";
}
