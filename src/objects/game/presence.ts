// Who is following a game now. It is read from the open sockets, so it needs no row and keeps no room awake.
import { type Game, kindOf } from "../../domain/game/game.ts";
import { mapSeats, type SeatIndex } from "../../domain/game/seat.ts";
import { isSlow } from "../../domain/rules/rules.ts";
import { toJson } from "../../protocol/json.ts";
import type { PresenceMessage } from "../../protocol/wire/games.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import { send } from "../shared/sockets.ts";
import type { History } from "./history.ts";

/** Changes within this time are told as one, so a crowd costs few messages, and a seat between two polls does not flicker. */
const GATHER_MS = 500;
/** How long the host of a listed game may be away, as to reload a page. Each absence costs rows, so there are only so many. */
const ABSENCE_MS = 10_000;
const MAX_ABSENCES = 20;

/** Whether a stranger could sit down now and start a short clock, so that it matters whether the host is still there. */
export function needsHost({ game, invite, tokens }: History): boolean {
  if (game.status !== "waiting") return false;
  // Only a quick match waits with neither an invite nor a seat kept.
  return game.settings.listed ? !isSlow(game.settings.rules) : invite === null && tokens[1] === null;
}

/** When a listed game ends if its host stays away, or `null` if they have not left. */
export function absenceEndsAt({ game, hostSeen, hostLeftAt, absences }: History): number | null {
  if (hostSeen !== "left" || game.status !== "waiting") return null;
  return hostLeftAt + (absences > MAX_ABSENCES ? 0 : ABSENCE_MS);
}

export class Presence {
  readonly #context: ObjectContext;
  /** A room that has slept has forgotten this, and may then tell a socket the same thing twice. */
  readonly #lastTold = new WeakMap<WebSocket, string>();
  #isGathering = false;

  constructor(context: ObjectContext) {
    this.#context = context;
  }

  has(seat: SeatIndex): boolean {
    return this.#context.sockets.has(seat) || this.#context.polls.has(seat);
  }

  /** A host who asks by plain requests cannot be seen to leave, and so counts as staying. */
  hostHasLeft(history: History): boolean {
    return history.hostSeen === "socket" && needsHost(history) && !this.has(0);
  }

  /** Call this when somebody may have come or gone. A timer is enough, since whatever loses it drops the sockets too. */
  changed(history: History): void {
    if (this.#isGathering || this.#context.sockets.wantingPresence().length === 0) return;
    this.#isGathering = true;
    setTimeout(() => {
      this.#isGathering = false;
      this.#tell(history.game);
    }, GATHER_MS);
  }

  #tell(game: Game): void {
    const { sockets, polls } = this.#context;
    const message = toJson<PresenceMessage>({
      type: "presence",
      seats: mapSeats((seat) => game.seats[seat] !== null && (kindOf(game, seat) !== "player" || this.has(seat))),
      spectators: sockets.of(null).length + polls.of(null).length,
    });
    for (const socket of sockets.wantingPresence()) {
      if (this.#lastTold.get(socket) !== message) send(socket, message);
      this.#lastTold.set(socket, message);
    }
  }
}
