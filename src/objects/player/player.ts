// A player's object. This file checks the key and hands each call on: to keys.ts for the key itself, games.ts for the
// list of games, seats.ts and seat-limits.ts for taking a seat, and tournaments.ts. They all store through
// player-store.ts, which also sends the webhook and the news of a deletion (deletion.ts).
import type { TournamentSettings } from "../../competition/tournament.ts";
import { accept } from "../../domain/result.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import { toJson } from "../../protocol/json.ts";
import type { PlayerReplies, Profile, RegisterRequest } from "../../protocol/player-wire.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Page } from "../../protocol/requests.ts";
import type { TournamentReplies } from "../../protocol/tournament-wire.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/webhook-wire.ts";
import type { SeatReply } from "../../protocol/wire.ts";
import { NO_SUCH_PLAYER } from "../calls.ts";
import type { Env } from "../env.ts";
import type { Body, GameNews, Identity, NewGame, Opened, SeatTaker } from "../game/rpc.ts";
import { BaseObject } from "../shared/base-object.ts";
import type { Delivery } from "../shared/courier.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import { Queue } from "../shared/queue.ts";
import type { SocketRequest } from "../shared/socket-request.ts";
import { newWebhook, webhookReply } from "../shared/webhook.ts";
import { listGames } from "./games.ts";
import { authenticate, changeKey, identityOf, profileOf, register } from "./keys.ts";
import { gamesMessage, OWNER, PlayerStore, READ_AGAIN } from "./player-store.ts";
import type { Authority, CreateOrder, Made, PlayerRpc, SeatOrder } from "./rpc.ts";
import { SeatLimits } from "./seat-limits.ts";
import { createGame, joinGame, openRematch, quickMatch, type Seeker } from "./seats.ts";
import type { PlayerState } from "./state.ts";
import { enter, listTournaments, organize } from "./tournaments.ts";

type Work<T> = (player: PlayerState) => CallResult<T> | Promise<CallResult<T>>;

/** The Durable Object that holds one handle: its key, its unfinished games and its results. No shot passes through it. */
export class Player extends BaseObject implements PlayerRpc {
  readonly #store = new PlayerStore(this.context);
  readonly #limits = new SeatLimits(this.#store);
  readonly #queue = new Queue();

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "player");
  }

  register(request: RegisterRequest, idempotencyKey?: string): Body<PlayerReplies["RegisterReply"]> {
    return this.guard(() => {
      const registered = register(this.#store, request, idempotencyKey);
      return registered.ok ? accept(toJson(registered.value)) : registered;
    });
  }

  profile(key?: string): Promise<CallResult<Profile>> {
    return this.#as(key, (player) => accept(profileOf(player)));
  }

  changeKey(by: Authority): Body<PlayerReplies["KeyReply"]> {
    return this.#as(keyOf(by), (player) => accept(toJson({ key: changeKey(this.#store, player, by === "operator") })));
  }

  remove(by: Authority): Promise<CallResult<null>> {
    return this.#inTurn(keyOf(by), (player) => {
      this.#store.delete(player, by === "operator");
      return accept(null);
    });
  }

  results(key: string | undefined, page: Page): Body<PlayerReplies["ResultsReply"]> {
    return this.#as(key, () => accept(toJson(this.#store.results.page(key !== undefined, page))));
  }

  games(key: string): Body<PlayerReplies["MyGamesReply"]> {
    return this.#as(key, (player) => listGames(this.#store, player));
  }

  setRunner(key: string, runner: string): Promise<CallResult<null>> {
    return this.#as(key, (player) => {
      const { list } = player;
      if (runner !== player.runner)
        this.#store.save({ ...player, runner, list: { ...list, version: list.version + 1 } });
      return accept(null);
    });
  }

  create(key: string, order: CreateOrder): Promise<CallResult<Made<SeatReply>>> {
    return this.#seeking(key, (seeker) => createGame(seeker, order));
  }

  join(key: string, game: string, invite: string, order: SeatOrder): Body<SeatReply> {
    return this.#seeking(key, (seeker) => joinGame(seeker, game, invite, order));
  }

  match(key: string, settings: Settings, pool: string, order: SeatOrder): Promise<CallResult<Made<SeatReply>>> {
    return this.#seeking(key, (seeker) => quickMatch(seeker, settings, pool, order));
  }

  rematch(game: string, taker: SeatTaker, start?: NewGame): Promise<CallResult<Opened>> {
    return this.guard(() => openRematch(this.#store, game, taker, start));
  }

  receiveNews(news: GameNews): Promise<CallResult<null>> {
    return this.guard(() => {
      this.#store.receiveNews(news);
      return accept(null);
    });
  }

  anonymizeOpponent(handle: string): Promise<CallResult<null>> {
    return this.#as(undefined, () => {
      this.#store.results.anonymize(handle);
      return accept(null);
    });
  }

  putWebhook(key: string, request: WebhookRequest): Body<WebhookReply> {
    return this.#as(key, (player) => {
      const webhook = newWebhook(this.env, request);
      if (!webhook.ok) return webhook;
      this.#store.save({ ...player, webhook: webhook.value });
      return webhookReply(webhook.value);
    });
  }

  readWebhook(key: string): Body<WebhookReply> {
    return this.#as(key, ({ webhook }) => webhookReply(webhook));
  }

  deleteWebhook(key: string): Promise<CallResult<null>> {
    return this.#as(key, ({ webhook, ...player }) => {
      if (webhook) this.#store.save(player);
      return accept(null);
    });
  }

  identity(): Promise<CallResult<Identity>> {
    return this.#as(undefined, (player) => accept(identityOf(player)));
  }

  tournaments(key: string): Body<TournamentReplies["MyTournamentsReply"]> {
    return this.#inTurn(key, async (player) => {
      const listed = await listTournaments(this.#store, player);
      return listed.ok ? accept(toJson({ tournaments: listed.value })) : listed;
    });
  }

  organize(
    key: string,
    settings: TournamentSettings,
    idempotencyKey?: string,
  ): Promise<CallResult<Made<TournamentReplies["NewTournamentReply"]>>> {
    return this.#inTurn(key, (player) => organize(this.#store, player, settings, idempotencyKey));
  }

  enter(key: string, tournament: string, invite?: string): Body<TournamentReplies["TournamentReply"]> {
    return this.#inTurn(key, (player) => enter(this.#store, player, tournament, invite));
  }

  protected override openSocket(wanted: SocketRequest): Promise<CallResult<Response>> {
    const { sockets, polls } = this.context;
    return this.#as(wanted.token ?? "", (player) =>
      wanted.isPoll
        ? polls.accept(OWNER, wanted, player.list.version, READ_AGAIN)
        : sockets.accept(OWNER, wanted, gamesMessage(player)),
    );
  }

  protected override outboxEntries(): OutboxEntry[] {
    return this.#store.outboxEntries();
  }

  protected override deliveries(): Delivery[] {
    return this.#store.deliveries();
  }

  /** With a key, the work is done only if it is this player's. Without one, it is done if the player exists. */
  #as<T>(key: string | undefined, work: Work<T>): Promise<CallResult<T>> {
    return this.guard(() => {
      this.#store.wake();
      const { player } = this.#store;
      const found = key !== undefined ? authenticate(this.#store, key) : player ? accept(player) : NO_SUCH_PLAYER;
      return found.ok ? work(found.value) : found;
    });
  }

  #seeking<T>(key: string, work: (seeker: Seeker) => Promise<CallResult<T>>): Promise<CallResult<T>> {
    return this.#as(key, (player) => work({ store: this.#store, limits: this.#limits, player }));
  }

  /** Work on the notes of tournaments runs one call at a time, so that a deletion finds every tournament noted. */
  #inTurn<T>(key: string | undefined, work: Work<T>): Promise<CallResult<T>> {
    return this.#queue.run(() => this.#as(key, work));
  }
}

function keyOf(by: Authority): string | undefined {
  return by === "operator" ? undefined : by.key;
}
