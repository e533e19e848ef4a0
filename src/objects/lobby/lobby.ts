import { DurableObject } from "cloudflare:workers";
import { parseOpeningFleet } from "../../domain/deployment.ts";
import type { Settings } from "../../domain/settings.ts";
import type { Env } from "../../platform/env.ts";
import { reportError } from "../../platform/errors.ts";
import { digest, newSecret, tokenFor } from "../../platform/secrets.ts";
import { callRoom, newGameId } from "../../platform/stubs.ts";
import type { Outcome, ProblemCode } from "../../protocol/problems.ts";
import type { Player } from "../../protocol/requests.ts";
import type { Match } from "../game/game-room.ts";
import { fingerprint, KEY_REUSED } from "../idempotency.ts";
import { joining } from "../play.ts";
import { ExpiringStore } from "./expiring-store.ts";

/** What lets a retry find the seat that its key was sent to. */
interface Ticket {
  readonly game: string;
  readonly salt: string;
  readonly command: string;
}

const WAITING = "waiting";
const NO_LONGER_OPEN: readonly ProblemCode[] = ["game_full", "game_over", "not_found"];

/** The Durable Object that pairs the callers of one preset and pool. */
export class Lobby extends DurableObject<Env> {
  readonly #waiting = new ExpiringStore<string>(this.ctx.storage);
  readonly #tickets = new ExpiringStore<Ticket>(this.ctx.storage);
  #queue: Promise<unknown> = Promise.resolve();

  match(settings: Settings, player: Player, key?: string): Promise<Outcome<Match>> {
    return this.#inTurn(() => this.#pair(settings, player, key)).catch((error) =>
      reportError(error, { during: "pairing" }),
    );
  }

  override alarm(): Promise<void> {
    return this.#inTurn(() => ExpiringStore.tidy(this.ctx.storage));
  }

  /** Requests interleave while a room is being called, so they take turns. */
  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    const turn = this.#queue.then(work);
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async #pair(settings: Settings, player: Player, key: string | undefined): Promise<Outcome<Match>> {
    const ticketName = key && digest(key);
    const ticket = ticketName ? this.#tickets.read(ticketName) : undefined;
    const command = digest(fingerprint(joining(0, player), settings.rules));
    if (ticket && ticket.command !== command) return KEY_REUSED;
    const fleet = parseOpeningFleet(player.fleet === undefined ? "random" : player.fleet, settings);
    if (!fleet.ok) return fleet;

    const salt = ticket?.salt ?? newSecret();
    const token = tokenFor(key, salt);
    const remember = async (game: string): Promise<void> => {
      if (ticketName && game !== ticket?.game) await this.#tickets.post(ticketName, { game, salt, command });
    };

    const waiting = this.#waiting.read(WAITING);
    for (const game of new Set([ticket?.game, waiting])) {
      if (game === undefined) continue;
      // The intent is stored first: if the reply is lost, a retry asks the same room.
      await remember(game);
      const seat = await callRoom(this.env, game, "repeatable", async (room) => room.seatMatched(token, player));
      if (!seat.ok && !NO_LONGER_OPEN.includes(seat.code)) return seat;
      if (game === waiting && !(seat.ok && seat.value.waiting)) this.#waiting.remove(WAITING);
      if (seat.ok) return seat;
    }

    // A game is listed only once it exists. One whose reply was lost is known to nobody, and ends by itself.
    const game = newGameId(this.env);
    const seat = await callRoom(this.env, game, "repeatable", async (room) =>
      room.seatMatched(token, player, settings),
    );
    if (seat.ok) await Promise.all([remember(game), this.#waiting.post(WAITING, game)]);
    return seat;
  }
}
