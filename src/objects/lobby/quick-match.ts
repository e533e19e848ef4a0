// A quick match sends each caller to a room from `WaitingRooms`, or opens a new one when none is on offer. That
// choice is made with no await, so the calls to rooms run side by side. The room has the last word on who sits in it.
import { parseOpeningFleet } from "../../domain/game/deployment.ts";
import { accept, refuse } from "../../domain/result.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import { guard } from "../../platform/errors.ts";
import { digest, newSecret, tokenFor } from "../../platform/secrets.ts";
import { withGame } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { SeatChoice } from "../../protocol/requests.ts";
import { callRoom, newGameId } from "../calls.ts";
import type { NewGame } from "../game/rpc.ts";
import { claimFor } from "../new-game.ts";
import { fingerprint, KEY_REUSED, scopedKey } from "../shared/idempotency.ts";
import type { ObjectContext } from "../shared/object-context.ts";
import { ExpiringStore } from "./expiring-store.ts";
import type { Match, MatchOptions } from "./rpc.ts";
import { WaitingRooms } from "./waiting-rooms.ts";

/** What lets a retry find the room that its idempotency key was sent to, and get the same token. */
interface Ticket {
  readonly game: string;
  readonly salt: string;
  readonly command: string;
}

/** One call to `match`. */
interface Seeker {
  readonly handle?: string;
  /** Asks a room for a seat. With `start`, that also opens the room. */
  askForSeat(game: string, start?: NewGame): Promise<CallResult<Match>>;
  /** Stores the room on the seeker's ticket, if they sent an idempotency key. */
  noteRoom(game: string): void;
}

const NOT_A_RETRY: Failure = refuse("not_allowed", "This is not a retry.");

/** Pairs the callers of one preset, pool and set of rules. */
export class QuickMatch {
  readonly #context: ObjectContext;
  readonly #rooms: WaitingRooms;
  readonly #tickets: ExpiringStore<Ticket>;
  /** By idempotency key: the last call with it that is still under way. */
  readonly #underWay = new Map<string, Promise<unknown>>();
  /** The rooms that did not answer the last call to them. */
  readonly #silent = new Set<string>();

  constructor(context: ObjectContext) {
    this.#context = context;
    this.#rooms = new WaitingRooms(new ExpiringStore(context));
    this.#tickets = new ExpiringStore(context);
  }

  match(
    settings: Settings,
    request: SeatChoice,
    idempotencyKey?: string,
    options: MatchOptions = {},
  ): Promise<CallResult<Match>> {
    const ownKey = scopedKey(idempotencyKey, options.player);
    const pair = (): Promise<CallResult<Match>> =>
      guard(this.#context.where, () => this.#pair(settings, request, ownKey, options));
    if (ownKey === undefined) return pair();
    // A retry waits for the call that it repeats, or the two would be paired with each other.
    const reply = (this.#underWay.get(ownKey)?.then(pair) ?? pair()).finally(() => {
      if (this.#underWay.get(ownKey) === reply) this.#underWay.delete(ownKey);
    });
    this.#underWay.set(ownKey, reply);
    return reply;
  }

  removeExpired(): Promise<void> {
    return this.#tickets.removeExpired();
  }

  async #pair(
    settings: Settings,
    request: SeatChoice,
    idempotencyKey: string | undefined,
    { near, player, onlyRetry }: MatchOptions,
  ): Promise<CallResult<Match>> {
    const { name = "Player 1", fleet = "random" } = request;
    const ticketName = idempotencyKey && digest(idempotencyKey);
    const ticket = ticketName ? this.#tickets.read(ticketName) : undefined;
    const command = digest(fingerprint({ type: "join", name, fleet }, settings.rules));
    if (ticket && ticket.command !== command) return KEY_REUSED;
    const choice = parseOpeningFleet(fleet, settings);
    if (!choice.ok) return choice;

    const salt = ticket?.salt ?? newSecret();
    const token = tokenFor(idempotencyKey, salt);
    const seeker: Seeker = {
      handle: player?.handle,
      askForSeat: async (id, start) => {
        const claim = claimFor(request, token, player);
        const opened = await callRoom(this.#context.env, id, "repeatable", (room) => room.open([claim], start), near);
        if (!opened.ok) return opened;
        const { waiting, game, news } = opened.value;
        // A player who is waiting here already gets that seat's token.
        return accept({ id, waiting, news, body: withGame({ token: news?.token ?? token, invite: null }, game) });
      },
      noteRoom: (game) => {
        if (ticketName) this.#tickets.put(ticketName, { game, salt, command });
      },
    };
    const earlierSeat = ticket && (await this.#tryRoom(seeker, ticket.game));
    if (earlierSeat) return earlierSeat;
    return onlyRetry ? NOT_A_RETRY : this.#findSeat(seeker, settings);
  }

  async #findSeat(seeker: Seeker, settings: Settings): Promise<CallResult<Match>> {
    for (;;) {
      const own = this.#rooms.hostedBy(seeker.handle);
      const offer = own ?? this.#rooms.take();
      if (!offer) return this.#openRoom(seeker, settings);
      if (offer.opened && !(await offer.opened).ok) continue;
      try {
        // The intent is stored first, so that a retry asks the same room if the reply is lost.
        seeker.noteRoom(offer.game);
        const seat = await this.#tryRoom(seeker, offer.game);
        if (seat) return seat;
      } finally {
        if (!own) this.#rooms.putBack(offer);
      }
    }
  }

  /** Asks a room for a seat, and forgets the room if it is no longer waiting. `null` means that another should be tried. */
  async #tryRoom(seeker: Seeker, game: string): Promise<CallResult<Match> | null> {
    const seat = await seeker.askForSeat(game);
    // The server is holding calls back, which is no fault of the room's.
    if (!seat.ok && seat.retryAfter) return seat;
    // A room that does not answer may have given the seat, so the seeker must retry. The second time, it is given up.
    const wasSilent = this.#silent.delete(game);
    if (!seat.ok && "lost" in seat && !wasSilent) {
      this.#silent.add(game);
      return seat;
    }
    if (!seat.ok || !seat.value.waiting) this.#rooms.remove(game);
    return seat.ok ? seat : null;
  }

  /** The room is on offer at once, but is stored only once it exists. One whose reply was lost ends by itself. */
  #openRoom(seeker: Seeker, settings: Settings): Promise<CallResult<Match>> {
    const room = { game: newGameId(this.#context.env), host: seeker.handle };
    const opened = guard(this.#context.where, async () => {
      const seat = await seeker.askForSeat(room.game, { settings });
      if (!seat.ok) return seat;
      seeker.noteRoom(room.game);
      this.#rooms.store(room);
      return seat;
    }).then((seat) => {
      if (!seat.ok) this.#rooms.remove(room.game);
      return seat;
    });
    this.#rooms.offer({ ...room, opened });
    return opened;
  }
}
