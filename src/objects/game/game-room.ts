// A room is the Durable Object that holds one game. This file has its RPC methods, and the others here do their work:
//   callers.ts finds out who is asking. seating.ts, commands.ts, rematch.ts and queries.ts answer requests, and
//   socket-handlers.ts answers sockets.
//   stored-game.ts takes every change. It writes it to the log (log.ts), adds it to what the log sums up to
//   (history.ts), and tells the followers (update.ts), other objects (news.ts) and webhooks (seat-webhooks.ts).
import type { Review } from "../../domain/game/record.ts";
import type { SeatIndex } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import { guard } from "../../platform/errors.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Action, ActionReply, SeatChoice } from "../../protocol/requests.ts";
import type { WebhookReply, WebhookRequest } from "../../protocol/webhook-wire.ts";
import type { GameReply, HintReply, ReadReply, SeatReply } from "../../protocol/wire.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import { answerSocketRequest, readSocketRequest } from "../shared/socket-request.ts";
import { webhookReply } from "../shared/webhook.ts";
import { type Caller, identify, identifySeat } from "./callers.ts";
import { act } from "./commands.ts";
import { playerReceiver, TOURNAMENT_RECEIVER } from "./news.ts";
import { RoomForOldReleases } from "./old-releases.ts";
import { drawBoard, giveHint, giveReview, readGame, summarize } from "./queries.ts";
import { offerRematch } from "./rematch.ts";
import type {
  BoardRequest,
  Body,
  Drawing,
  GameRpc,
  GameSummary,
  Identity,
  NewGame,
  Opened,
  Seated,
  SeatTaker,
} from "./rpc.ts";
import { declineChallenge, joinByInvite, open } from "./seating.ts";
import { answerMessage, openSocket } from "./socket-handlers.ts";
import { StoredGame } from "./stored-game.ts";

type Work<Who, T> = (caller: Who) => CallResult<T> | Promise<CallResult<T>>;

/** Requests interleave at every `await`, so nothing in a room awaits between a read and its write. */
export class GameRoom extends RoomForOldReleases implements GameRpc {
  readonly #stored = new StoredGame(this.ctx, this.env);
  readonly #where = { game: this.#stored.id };

  override open(takers: readonly SeatTaker[], start?: NewGame): Promise<CallResult<Opened>> {
    return guard(this.#where, async () => {
      const { outbox } = this.#stored;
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
    return guard(this.#where, () => {
      const seated = joinByInvite(this.#stored, invite, request, idempotencyKey);
      return seated.ok ? accept(seated.value.body) : seated;
    });
  }

  joinAs(player: Identity, invite: string, request: SeatChoice, idempotencyKey?: string): Promise<CallResult<Seated>> {
    return guard(this.#where, () =>
      this.#stored.outbox.withoutCalling(
        (name) => name === playerReceiver(player.handle),
        () => joinByInvite(this.#stored, invite, request, idempotencyKey, player),
      ),
    );
  }

  decline(handle: string): Body<GameReply> {
    return guard(this.#where, () => declineChallenge(this.#stored, handle));
  }

  override summary(token: string | undefined): Promise<CallResult<GameSummary>> {
    return guard(this.#where, () => summarize(this.#stored, token));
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

  read(token: string | undefined, after?: number, wait?: number): Body<ReadReply> {
    return this.#asViewer(token, (caller) => readGame(caller, after, wait));
  }

  override draw(token: string | undefined, seat: SeatIndex, request: BoardRequest): Promise<CallResult<Drawing>> {
    return this.#asViewer(token, (caller) => drawBoard(caller, seat, request));
  }

  hint(token: string | undefined): Body<HintReply> {
    return this.#asSeat(token, giveHint);
  }

  review(token: string | undefined): Body<Review> {
    return this.#asViewer(token, giveReview);
  }

  rematch(token: string | undefined, fleet: unknown): Body<GameReply> {
    return this.#asSeat(token, (caller) => offerRematch(caller, fleet));
  }

  putWebhook(token: string | undefined, request: WebhookRequest): Body<WebhookReply> {
    return this.#asSeat(token, ({ stored, viewer }) => {
      const webhook = stored.webhooks.put(viewer, request);
      if (!webhook.ok) return webhook;
      void stored.outbox.flush();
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

  remove(): Promise<CallResult<null>> {
    return guard(this.#where, async () => ((await this.#stored.remove()) ? accept(null) : NO_SUCH_GAME));
  }

  override async fetch(request: Request): Promise<Response> {
    return answerSocketRequest(await guard(this.#where, () => openSocket(this.#stored, readSocketRequest(request))));
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void {
    answerMessage(this.#stored, socket, data);
  }

  override alarm(): Promise<void> {
    return this.#stored.alarm.ring(() => this.#stored.ring());
  }

  #asViewer<T>(token: string | undefined, work: Work<Caller, T>): Promise<CallResult<T>> {
    return guard(this.#where, () => {
      const caller = identify(this.#stored, token);
      return caller.ok ? work(caller.value) : caller;
    });
  }

  #asSeat<T>(token: string | undefined, work: Work<Caller<SeatIndex>, T>): Promise<CallResult<T>> {
    return guard(this.#where, () => {
      const caller = identifySeat(this.#stored, token);
      return caller.ok ? work(caller.value) : caller;
    });
  }
}
