import { DurableObject } from "cloudflare:workers";
import { parseOpeningFleet } from "../../domain/game/deployment.ts";
import { accept } from "../../domain/result.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import { guard } from "../../platform/errors.ts";
import { digest, newSecret, tokenFor } from "../../platform/secrets.ts";
import { withGame } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { SeatRequest } from "../../protocol/requests.ts";
import { Alarm } from "../alarm.ts";
import { callRoom, newGameId } from "../calls.ts";
import type { Env } from "../env.ts";
import type { NewGame } from "../game/rpc.ts";
import { fingerprint, KEY_REUSED, scopedKey } from "../idempotency.ts";
import { claimFor } from "../new-game.ts";
import { Queue } from "../queue.ts";
import { ExpiringStore } from "./expiring-store.ts";
import type { LobbyRpc, Match, MatchOptions } from "./rpc.ts";

/** What lets a retry find the seat that its key was sent to. */
interface Ticket {
  readonly game: string;
  readonly salt: string;
  readonly command: string;
}

const WAITING = "waiting";
const WHERE = { during: "pairing" };

/** The Durable Object that pairs the callers of one preset, pool and set of rules, one at a time. */
export class Lobby extends DurableObject<Env> implements LobbyRpc {
  readonly #alarm = new Alarm(this.ctx, WHERE);
  readonly #waiting = new ExpiringStore<string>(this.ctx.storage, this.#alarm);
  readonly #tickets = new ExpiringStore<Ticket>(this.ctx.storage, this.#alarm);
  readonly #queue = new Queue();
  /** The last room that a call was lost on. */
  #silent: string | undefined;

  match(
    settings: StoredSettings,
    sitter: SeatRequest,
    key?: string,
    options: MatchOptions = {},
  ): Promise<CallResult<Match>> {
    return this.#queue.run(() =>
      guard(WHERE, () => this.#pair(settings, sitter, scopedKey(key, options.player), options)),
    );
  }

  override alarm(): Promise<void> {
    return this.#queue.run(() => this.#alarm.ring(() => this.#waiting.tidyObject()));
  }

  async #pair(
    settings: StoredSettings,
    sitter: SeatRequest,
    key: string | undefined,
    { near, player }: MatchOptions,
  ): Promise<CallResult<Match>> {
    const { name = "Player 1", fleet = "random" } = sitter;
    const ticketName = key && digest(key);
    const ticket = ticketName ? this.#tickets.read(ticketName) : undefined;
    const command = digest(fingerprint({ type: "join", name, fleet }, settings.rules));
    if (ticket && ticket.command !== command) return KEY_REUSED;
    const choice = parseOpeningFleet(fleet, settings);
    if (!choice.ok) return choice;

    const salt = ticket?.salt ?? newSecret();
    const token = tokenFor(key, salt);
    const remember = (game: string): void => {
      if (ticketName && game !== ticket?.game) this.#tickets.post(ticketName, { game, salt, command });
    };
    const sitIn = async (id: string, start?: NewGame): Promise<CallResult<Match>> => {
      const claim = claimFor(sitter, token, player);
      const opened = await callRoom(this.env, id, "repeatable", (room) => room.open([claim], start), near);
      if (!opened.ok) return opened;
      const { waiting, game, news } = opened.value;
      // A player who is waiting here already gets that seat's token.
      return accept({ id, waiting, news, body: withGame({ token: news?.token ?? token, invite: null }, game) });
    };

    const waiting = this.#waiting.read(WAITING);
    for (const game of new Set([ticket?.game, waiting])) {
      if (game === undefined) continue;
      // The intent is stored first: if the reply is lost, a retry asks the same room.
      remember(game);
      const seat = await sitIn(game);
      if (!seat.ok && this.#mayHaveSeated(game, seat)) return seat;
      if (game === waiting && !(seat.ok && seat.value.waiting)) this.#waiting.remove(WAITING);
      if (seat.ok) return seat;
    }

    // A game is listed only once it exists. One whose reply was lost is known to nobody, and ends by itself.
    const game = newGameId(this.env);
    const seat = await sitIn(game, { settings });
    if (!seat.ok) return seat;
    remember(game);
    this.#waiting.post(WAITING, game);
    return seat;
  }

  /** A room that refuses, for whatever reason, is dropped. One that does not answer is given one more caller. */
  #mayHaveSeated(game: string, failure: Failure): boolean {
    if (!("lost" in failure) || this.#silent === game) return false;
    this.#silent = game;
    return true;
  }
}
