import type { BoardStyle } from "../../domain/format/text-board.ts";
import type { Review } from "../../domain/game/record.ts";
import type { Pair, SeatIndex } from "../../domain/game/seat.ts";
import { accept } from "../../domain/result.ts";
import type { StoredSettings } from "../../domain/rules/settings.ts";
import { guard } from "../../platform/errors.ts";
import { type Json, withGame } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Action, ActionReply, SeatRequest } from "../../protocol/requests.ts";
import type { GameReply, HintReply, ReadReply, SeatReply } from "../../protocol/wire.ts";
import { NO_SUCH_GAME } from "../calls.ts";
import type { Match } from "../lobby/rpc.ts";
import { claimFor, hosting, hostReply, hostSecrets } from "../new-game.ts";
import { SocketObject } from "../socket-object.ts";
import { answerSocketRequest, readSocketRequest } from "../socket-request.ts";
import { type Caller, identify, identifySeat } from "./callers.ts";
import { act } from "./commands.ts";
import { drawBoard, giveHint, giveReview, glanceAt, readGame } from "./queries.ts";
import { offerRematch } from "./rematch.ts";
import type { Body, GameRpc, Glance, Identity, NewGame, Opened, Seated, SeatTaker } from "./rpc.ts";
import { declineChallenge, joinByInvite, open } from "./seating.ts";
import { answerMessage, openSocket } from "./socket-handlers.ts";
import { StoredGame } from "./stored-game.ts";

type Work<Who, T> = (caller: Who) => CallResult<T> | Promise<CallResult<T>>;

/** The Durable Object that holds one game. Nothing in it awaits between a read and its write. */
export class GameRoom extends SocketObject implements GameRpc {
  readonly #live = new StoredGame(this.ctx, this.env);
  readonly #where = { game: this.#live.id };

  open(claims: readonly SeatTaker[], start?: NewGame): Promise<CallResult<Opened>> {
    return guard(this.#where, async () => {
      const opened = open(this.#live, claims, start);
      // Nobody else knows of a tournament's game, and its clock runs. If this room dies now, the tournament calls again.
      if (start?.settings.tournament) await this.#live.outbox.flush();
      return opened;
    });
  }

  join(invite: string, sitter: SeatRequest, key?: string): Body<SeatReply> {
    return guard(this.#where, () => {
      const seated = joinByInvite(this.#live, invite, sitter, key);
      return seated.ok ? accept(seated.value.body) : seated;
    });
  }

  joinAs(player: Identity, invite: string, sitter: SeatRequest, key?: string): Promise<CallResult<Seated>> {
    return guard(this.#where, () => joinByInvite(this.#live, invite, sitter, key, player));
  }

  decline(handle: string): Body<GameReply> {
    return guard(this.#where, () => declineChallenge(this.#live, handle));
  }

  glance(token: string | undefined): Promise<CallResult<Glance>> {
    return guard(this.#where, () => glanceAt(this.#live, token));
  }

  act<Asked extends Action>(token: string | undefined, action: Asked, key?: string): Body<ActionReply<Asked>> {
    return this.#asSeat(token, (caller) => {
      const reply = act(caller, action, { key });
      if (!reply.ok) return reply;
      return accept(withGame(reply.value, this.#live.view(caller.history, caller.viewer)) as Json<ActionReply<Asked>>);
    });
  }

  read(token: string | undefined, after?: number, wait?: number): Body<ReadReply> {
    return this.#asViewer(token, (caller) => readGame(caller, after, wait));
  }

  board(token: string | undefined, seat: SeatIndex, style?: BoardStyle): Promise<CallResult<string>> {
    return this.#asViewer(token, (caller) => drawBoard(caller, seat, style));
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

  remove(): Promise<CallResult<null>> {
    return guard(this.#where, async () => ((await this.#live.remove()) ? accept(null) : NO_SUCH_GAME));
  }

  override async fetch(request: Request): Promise<Response> {
    return answerSocketRequest(await guard(this.#where, () => openSocket(this.#live, readSocketRequest(request))));
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void {
    answerMessage(this.#live, socket, data);
  }

  override alarm(): Promise<void> {
    return this.#live.alarm.ring(() => this.#live.ring());
  }

  // Release 0.1 opened games by these three. Its Workers, lobbies and rooms call them until a deploy has replaced them.

  async create(settings: StoredSettings, sitter: SeatRequest): Body<SeatReply> {
    const secrets = hostSecrets(settings);
    return hostReply(secrets, await this.open(...hosting(settings, sitter, secrets)));
  }

  async seatMatched(token: string, sitter: SeatRequest, settings?: StoredSettings): Promise<CallResult<Match>> {
    const opened = await this.open([claimFor(sitter, token)], settings && { settings });
    if (!opened.ok) return opened;
    const { waiting, game } = opened.value;
    return accept({ id: this.#live.id, waiting, body: withGame({ token, invite: null }, game) });
  }

  async continueFrom(from: {
    settings: StoredSettings;
    tokens: Pair<string | null>;
    seat: SeatIndex;
    player: SeatRequest;
  }): Body<GameReply> {
    const { settings, tokens, seat, player } = from;
    const opened = await this.open([{ ...player, tokenHash: String(tokens[seat]) }], { settings, tokens });
    return opened.ok ? accept(withGame({}, opened.value.game)) : opened;
  }

  #asViewer<T>(token: string | undefined, work: Work<Caller, T>): Promise<CallResult<T>> {
    return guard(this.#where, () => {
      const caller = identify(this.#live, token);
      return caller.ok ? work(caller.value) : caller;
    });
  }

  #asSeat<T>(token: string | undefined, work: Work<Caller<SeatIndex>, T>): Promise<CallResult<T>> {
    return guard(this.#where, () => {
      const caller = identifySeat(this.#live, token);
      return caller.ok ? work(caller.value) : caller;
    });
  }
}
