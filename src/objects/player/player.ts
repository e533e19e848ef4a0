// A player's object. This file checks the key and hands each call on:
//   keys.ts has the key itself, and standing.ts a ban, a new name and deletion.
//   seats.ts and seat-limits.ts take a seat, news.ts hears from rooms, and games.ts reads the list (game-list.ts).
//   tournaments.ts, blocks.ts and export.ts do what they say.
// They all store through player-store.ts, which has the tables (schema.ts) and sends what is pending (errands.ts).
import { expiryInKey } from "../../competition/handles.ts";
import type { PuzzleId } from "../../competition/puzzle.ts";
import type { TournamentSettings } from "../../competition/tournament.ts";
import { accept, refuse } from "../../domain/result.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import { toJson } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { Page } from "../../protocol/requests.ts";
import type { SeatReply } from "../../protocol/wire/games.ts";
import type { PlayerReplies, Profile, RegisterRequest, UserRequest } from "../../protocol/wire/players.ts";
import type { PushDevice } from "../../protocol/wire/push.ts";
import type { TournamentReplies } from "../../protocol/wire/tournaments.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import { NO_SUCH_PLAYER } from "../calls.ts";
import type { PlayerEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { Body, GameNews, Identity, NewGame, Opened, SeatTaker } from "../game/rpc.ts";
import { BaseObject } from "../shared/base-object.ts";
import type { Delivery } from "../shared/courier.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import { Queue } from "../shared/queue.ts";
import type { SocketRequest } from "../shared/socket-request.ts";
import { newWebhook, webhookReply } from "../shared/webhook.ts";
import { block, isBlocked, unblock } from "./blocks.ts";
import { exportPlayer } from "./export.ts";
import { listGames } from "./games.ts";
import { authenticate, BANNED, changeKey, identityOf, profileOf, register, signInUser } from "./keys.ts";
import { takeNews } from "./news.ts";
import { gamesMessage, OWNER, PlayerStore, READ_AGAIN } from "./player-store.ts";
import type { Authority, CreateOrder, Made, PlayerRpc, SeatOrder } from "./rpc.ts";
import { SeatLimits } from "./seat-limits.ts";
import { createGame, joinGame, openRematch, quickMatch, type Seeker } from "./seats.ts";
import { deletePlayer, saveWithCard, setBanned } from "./standing.ts";
import type { PlayerState } from "./state.ts";
import { enter, listTournaments, organize } from "./tournaments.ts";

type Work<T> = (player: PlayerState) => CallResult<T> | Promise<CallResult<T>>;

const SHORT_LIVED: Failure = refuse(
  "not_allowed",
  "A key that expires cannot change the key, delete the player or set a webhook.",
);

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

  signInUser(handle: string, userId: string, request: UserRequest): Body<PlayerReplies["UserKeyReply"]> {
    return this.guard(() => {
      const signedIn = signInUser(this.#store, handle, userId, request);
      return signedIn.ok ? accept(toJson(signedIn.value)) : signedIn;
    });
  }

  isDeleted(): Promise<CallResult<boolean>> {
    return this.guard(() => accept(this.#store.deleted !== null));
  }

  profile(key?: string): Promise<CallResult<Profile>> {
    return this.#as(key, (player) => accept(profileOf(player)));
  }

  changeKey(by: Authority): Body<PlayerReplies["KeyReply"]> {
    const key = keyOf(by);
    return this.#as(
      key,
      (player) => checkLasting(key) ?? accept(toJson({ key: changeKey(this.#store, player, !key) })),
    );
  }

  remove(by: Authority): Promise<CallResult<null>> {
    const key = keyOf(by);
    return this.#queue.run(() =>
      this.#evenIfBanned(key, (player) => checkLasting(key) ?? done(deletePlayer(this.#store, player))),
    );
  }

  setBanned(banned: boolean): Promise<CallResult<null>> {
    return this.#inTurn(undefined, (player) => done(setBanned(this.#store, player, banned)));
  }

  export(key: string): Body<PlayerReplies["PlayerExport"]> {
    return this.#queue.run(() => this.#evenIfBanned(key, (player) => exportPlayer(this.#store, player)));
  }

  attempts(key: string, puzzle: Omit<PuzzleId, "day">): Body<PlayerReplies["AttemptsReply"]> {
    return this.#as(key, () => accept(toJson({ attempts: this.#store.attempts.historyOf(puzzle) })));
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
    return this.guard(() => openRematch({ store: this.#store, limits: this.#limits }, game, taker, start));
  }

  /** The room that is calling may be owed an errand, and is deep in a chain of calls. So errands are left to the alarm. */
  receiveNews(news: GameNews): Promise<CallResult<null>> {
    const { outbox, alarm } = this.context;
    const postpone = (): true => {
      alarm.ringBy(Date.now());
      return true;
    };
    return this.guard(() => done(outbox.withoutCalling(postpone, () => takeNews(this.#store, news))));
  }

  anonymizeOpponent(handle: string): Promise<CallResult<null>> {
    return this.#as(undefined, () => done(this.#store.results.anonymize(handle)));
  }

  listBlocks(key: string): Body<PlayerReplies["BlocksReply"]> {
    return this.#as(key, ({ blocks }) => accept(toJson({ handles: blocks })));
  }

  block(key: string, handle: string): Promise<CallResult<null>> {
    return this.#as(key, (player) => block(this.#store, player, handle));
  }

  unblock(key: string, handle: string): Promise<CallResult<null>> {
    return this.#as(key, (player) => done(unblock(this.#store, player, handle)));
  }

  blocks(handle: string): Promise<CallResult<boolean>> {
    return this.guard(() => accept(this.#store.player !== null && isBlocked(this.#store.player, handle)));
  }

  setDevice(key: string, device: PushDevice | null): Promise<CallResult<null>> {
    const { push } = this.#store;
    return this.#as(key, ({ list }) => {
      if (!device) return done(push.unsubscribeAll());
      // The room of a quick game sends news of a turn only to a player who is known to be listening.
      const unaware = push.devices.length > 0 ? [] : list.games.filter(({ seated }) => seated);
      this.#store.addErrands({ device: unaware.map(({ game }) => game) });
      return done(push.subscribe(device));
    });
  }

  putWebhook(key: string, request: WebhookRequest): Body<WebhookReply> {
    return this.#as(key, (player) => {
      const webhook = checkLasting(key) ?? newWebhook(this.env, request);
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
    return this.#as(undefined, (player) => accept(identityOf(this.#store, player)));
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
    const key = wanted.token ?? "";
    return this.#as(key, (player) =>
      wanted.isPoll
        ? polls.accept(OWNER, wanted, player.list.version, READ_AGAIN)
        : sockets.accept(OWNER, { ...wanted, expiresAt: expiryInKey(key) }, gamesMessage(player)),
    );
  }

  protected override directoryEntry(): PlayerEntry | null {
    const { player, deleted } = this.#store;
    if (deleted) {
      const nobody = { name: "", bot: false, banned: false, userId: null };
      return { kind: "player", id: deleted.handle, createdAt: deleted.deletedAt, hidden: true, ...nobody };
    }
    if (!player) return null;
    const { handle, createdAt, name, bot, banned, userId } = player;
    return { kind: "player", id: handle, createdAt, name, bot, banned, userId };
  }

  /** A backup takes rooms before players, and ladders after them. So a game may go on again, and a ladder may know more. */
  protected override restored(): void {
    const { player } = this.#store;
    if (!player) return;
    const next = { ...player, list: { ...player.list, ended: [] } };
    if (player.cardChangedAt > 0) saveWithCard(this.#store, next);
    else if (player.list.ended.length > 0) this.#store.save(next);
  }

  protected override outboxEntries(): OutboxEntry[] {
    return this.#store.outboxEntries();
  }

  protected override deliveries(): Delivery[] {
    return this.#store.deliveries();
  }

  /** With a key, the work is done only if it is this player's. Without one, it is done if the player exists. */
  #as<T>(key: string | undefined, work: Work<T>): Promise<CallResult<T>> {
    return this.#evenIfBanned(key, (player) => (player.banned && key !== undefined ? BANNED : work(player)));
  }

  #evenIfBanned<T>(key: string | undefined, work: Work<T>): Promise<CallResult<T>> {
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

  /** Work on the notes of tournaments runs one call at a time, so that a deletion or a ban finds every tournament noted. */
  #inTurn<T>(key: string | undefined, work: Work<T>): Promise<CallResult<T>> {
    return this.#queue.run(() => this.#as(key, work));
  }
}

/** The reply to work that has nothing to say. */
function done(_work: unknown): CallResult<null> {
  return accept(null);
}

function checkLasting(key = ""): Failure | null {
  return expiryInKey(key) === undefined ? null : SHORT_LIVED;
}

function keyOf(by: Authority): string | undefined {
  return by === "operator" ? undefined : by.key;
}
