// A room is the Durable Object that holds one game. This file has its RPC methods, and the others here do their work:
//   callers.ts finds out who is asking. seating.ts, commands.ts, rematch.ts and queries.ts answer requests, and
//   socket-handlers.ts answers sockets.
//   stored-game.ts takes every change. It writes it to the log (log.ts), adds it to what the log sums up to
//   (history.ts), and tells the followers (update.ts, presence.ts), seats that are away (notices.ts), other objects
//   (news.ts) and webhooks (seat-webhooks.ts).
import type { Review } from "../../domain/game/record.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Action, ActionReply, RematchChoice, SeatChoice } from "../../protocol/requests.ts";
import type { GameReply, HintReply, ReadReply, SeatReply } from "../../protocol/wire/games.ts";
import type { PushDevice } from "../../protocol/wire/push.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/wire/webhooks.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import type { GameEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import { BaseObject } from "../shared/base-object.ts";
import type { Delivery } from "../shared/courier.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import type { SocketRequest } from "../shared/socket-request.ts";
import { webhookReply } from "../shared/webhook.ts";
import { type Caller, identify, identifySeat } from "./callers.ts";
import { act } from "./commands.ts";
import { playerReceiver, TOURNAMENT_RECEIVER } from "./news.ts";
import { drawBoard, giveHint, giveReview, readRecord, summarize } from "./queries.ts";
import { offerRematch } from "./rematch.ts";
import type {
  BoardRequest,
  Body,
  Cacheable,
  Drawing,
  GameRpc,
  GameSummary,
  Identity,
  NewGame,
  Opened,
  Seated,
  SeatTaker,
} from "./rpc.ts";
import { checkHostBlocks, declineChallenge, joinByInvite, noteDevice, open, withdraw } from "./seating.ts";
import { answerMessage, noteClosed, openSocket } from "./socket-handlers.ts";
import { StoredGame } from "./stored-game.ts";

type Work<Who, T> = (caller: Who) => CallResult<T> | Promise<CallResult<T>>;

/** How long news may wait for the alarm after a crash. A game with the usual clock has one due by then anyway. */
const PATIENCE_MS = 60_000;

/** Requests interleave at every `await`, so nothing in a room awaits between a read and its write. */
export class GameRoom extends BaseObject implements GameRpc {
  #stored = new StoredGame(this.context);

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "game", PATIENCE_MS);
  }

  open(takers: readonly SeatTaker[], start?: NewGame): Promise<CallResult<Opened>> {
    return this.guard(async () => {
      const { outbox } = this.context;
      const isTournament = Boolean(start?.settings.tournament);
      const caller = isTournament ? TOURNAMENT_RECEIVER : playerReceiver(takers[0].account?.handle ?? "");
      const opened = outbox.withoutCalling(
        (name) => name === caller,
        () => open(this.#stored, takers, start),
      );
      // A tournament's game has a running clock, and its players do not know of it yet. So they are told before this
      // call returns, and if the room dies first, the tournament calls again.
      if (isTournament) await outbox.flush();
      return opened;
    });
  }

  join(invite: string, request: SeatChoice, idempotencyKey?: string): Body<SeatReply> {
    return this.guard(() => {
      const seated = joinByInvite(this.#stored, invite, request, idempotencyKey);
      return seated.ok ? accept(seated.value.body) : seated;
    });
  }

  async joinAs(
    player: Identity,
    invite: string,
    request: SeatChoice,
    idempotencyKey?: string,
  ): Promise<CallResult<Seated>> {
    const welcome = await this.#forPlayer(player.handle, () => checkHostBlocks(this.#stored, player.handle));
    if (!welcome.ok) return welcome;
    return this.#forPlayer(player.handle, () => joinByInvite(this.#stored, invite, request, idempotencyKey, player));
  }

  decline(handle: string): Body<GameReply> {
    return this.guard(() => declineChallenge(this.#stored, handle));
  }

  withdraw(handle: string): Promise<CallResult<null>> {
    return this.#forPlayer(handle, () => withdraw(this.#stored, handle));
  }

  noteDevice(handle: string): Promise<CallResult<null>> {
    return this.#forPlayer(handle, () => noteDevice(this.#stored, handle));
  }

  summary(token: string | undefined): Promise<CallResult<GameSummary>> {
    return this.guard(() => summarize(this.#stored, token));
  }

  act<Asked extends Action>(
    token: string | undefined,
    action: Asked,
    idempotencyKey?: string,
  ): Body<ActionReply<Asked>> {
    return this.#asSeat(token, (caller) => {
      const reply = act(caller, action, { idempotencyKey });
      if (!reply.ok) return reply;
      return accept(
        withGame(reply.value, this.#stored.view(caller.history, caller.viewer)) as Json<ActionReply<Asked>>,
      );
    });
  }

  read(token: string | undefined, after?: number): Body<ReadReply> {
    return this.#asViewer(token, ({ stored, history, viewer }) => accept(stored.reply(history, viewer, after)));
  }

  readRecord(): Promise<CallResult<Cacheable<Json<ReadReply>>>> {
    return this.#asViewer(undefined, readRecord);
  }

  draw(token: string | undefined, seat: SeatIndex, request: BoardRequest): Promise<CallResult<Cacheable<Drawing>>> {
    return this.#asViewer(token, (caller) => drawBoard(caller, seat, request));
  }

  hint(token: string | undefined): Body<HintReply> {
    return this.#asSeat(token, giveHint);
  }

  review(token: string | undefined): Body<Review> {
    return this.#asViewer(token, giveReview);
  }

  rematch(token: string | undefined, choice: RematchChoice, address: string | null): Body<GameReply> {
    return this.#asSeat(token, (caller) => offerRematch(caller, choice, address));
  }

  putWebhook(token: string | undefined, request: WebhookRequest): Body<WebhookReply> {
    return this.#asSeat(token, ({ stored, viewer }) => {
      const webhook = stored.webhooks.put(viewer, request);
      if (!webhook.ok) return webhook;
      void this.context.sendPending();
      return webhookReply(webhook.value);
    });
  }

  readWebhook(token: string | undefined): Body<WebhookReply> {
    return this.#asSeat(token, ({ stored, viewer }) => webhookReply(stored.webhooks.of(viewer)));
  }

  deleteWebhook(token: string | undefined): Promise<CallResult<null>> {
    return this.#asSeat(token, ({ stored, viewer }) => {
      if (stored.webhooks.of(viewer)) stored.webhooks.set(viewer, null);
      return accept(null);
    });
  }

  setDevice(token: string | undefined, device: PushDevice | null): Promise<CallResult<null>> {
    return this.#asSeat(token, ({ stored, viewer }) => {
      const subscribers = stored.notices.subscribers[viewer];
      if (device) subscribers.subscribe(device);
      else subscribers.unsubscribeAll();
      return accept(null);
    });
  }

  remove(): Promise<CallResult<null>> {
    return this.guard(async () => ((await this.#stored.remove()) ? accept(null) : NO_SUCH_GAME));
  }

  protected override openSocket(wanted: SocketRequest): CallResult<Response> {
    return openSocket(this.#stored, wanted);
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void {
    answerMessage(this.#stored, socket, data);
  }

  override webSocketClose(socket: WebSocket): void {
    super.webSocketClose(socket);
    noteClosed(this.#stored);
  }

  override webSocketError(socket: WebSocket): void {
    super.webSocketError(socket);
    noteClosed(this.#stored);
  }

  protected override outboxEntries(): OutboxEntry[] {
    return this.#stored.outboxEntries();
  }

  protected override deliveries(): Delivery[] {
    return this.#stored.deliveries();
  }

  protected override directoryEntry(): GameEntry | null {
    return this.#stored.directoryEntry();
  }

  protected override restored(): void {
    // Whatever is in memory was read before the backup was loaded.
    this.#stored = new StoredGame(this.context);
    this.#stored.noteRestored();
  }

  protected override ring(): Promise<void> {
    return this.#stored.ring();
  }

  /** For a call from a player's object, which is not called back during it. */
  #forPlayer<T>(handle: string, work: () => CallResult<T> | Promise<CallResult<T>>): Promise<CallResult<T>> {
    return this.guard(() => this.context.outbox.withoutCalling((name) => name === playerReceiver(handle), work));
  }

  #asViewer<T>(token: string | undefined, work: Work<Caller, T>): Promise<CallResult<T>> {
    return this.guard(() => {
      const caller = identify(this.#stored, token);
      return caller.ok ? work(caller.value) : caller;
    });
  }

  #asSeat<T>(token: string | undefined, work: Work<Caller<SeatIndex>, T>): Promise<CallResult<T>> {
    return this.guard(() => {
      const caller = identifySeat(this.#stored, token);
      return caller.ok ? work(caller.value) : caller;
    });
  }
}
