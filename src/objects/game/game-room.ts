import { DurableObject } from "cloudflare:workers";
import { accept } from "../../domain/result.ts";
import type { SeatIndex } from "../../domain/seat.ts";
import type { Settings } from "../../domain/settings.ts";
import type { BoardStyle } from "../../domain/text-board.ts";
import type { Env } from "../../platform/env.ts";
import { reportError } from "../../platform/errors.ts";
import { parseMessage } from "../../protocol/messages.ts";
import { type Outcome, problemOf } from "../../protocol/problems.ts";
import type { Action, Player } from "../../protocol/requests.ts";
import type { ServerMessage } from "../../protocol/wire.ts";
import { answer, openSocket } from "../conversation.ts";
import { drawBoard, giveHint, readGame } from "../reading.ts";
import { acceptHandover, type Handover, offerRematch } from "../rematch.ts";
import { Room } from "../room.ts";
import { createGame, joinByInvite, seatMatched } from "../seating.ts";
import { attachmentOf, close, send } from "../sockets.ts";

/** The body of a reply. The room serializes it, since one string crosses to the Worker faster than a view. */
type Body = Promise<Outcome<string>>;

export interface Match {
  readonly id: string;
  readonly waiting: boolean;
  readonly body: string;
}

/**
 * The Durable Object that holds one game. These methods are its RPC surface.
 * A new Worker may meet an old object during a deploy, so their shapes may only grow.
 */
export class GameRoom extends DurableObject<Env> {
  readonly #room = new Room(this.ctx, this.env);

  async create(settings: Settings, player: Player): Body {
    return this.#guard(() => json(createGame(this.#room, settings, player)));
  }

  async join(invite: string, player: Player, key?: string): Body {
    return this.#guard(() => json(joinByInvite(this.#room, invite, player, key)));
  }

  async seatMatched(token: string, player: Player, settings?: Settings): Promise<Outcome<Match>> {
    return this.#guard(() => {
      const seat = seatMatched(this.#room, token, player, settings);
      if (!seat.ok) return seat;
      const { id, status } = seat.value.game;
      return accept({ id, waiting: status === "waiting", body: JSON.stringify(seat.value) });
    });
  }

  async act(token: string | undefined, action: Action, key?: string): Body {
    return this.#guard(() => {
      const visit = this.#room.visitSeat(token);
      if (!visit.ok) return visit;
      const exchange = this.#room.act(visit.value, action, key);
      if (!exchange.ok) return exchange;
      return json(accept({ ...exchange.value, game: this.#room.view(visit.value.ledger, visit.value.viewer) }));
    });
  }

  async read(token: string | undefined, after?: number, wait?: number): Body {
    return this.#guard(async () => {
      const visit = this.#room.visit(token);
      return visit.ok ? json(await readGame(this.#room, visit.value, after, wait)) : visit;
    });
  }

  async board(token: string | undefined, seat: SeatIndex, style?: BoardStyle): Body {
    return this.#guard(() => {
      const visit = this.#room.visit(token);
      return visit.ok ? drawBoard(visit.value, seat, style) : visit;
    });
  }

  async hint(token: string | undefined): Body {
    return this.#guard(() => {
      const visit = this.#room.visitSeat(token);
      return visit.ok ? json(giveHint(this.#room, visit.value)) : visit;
    });
  }

  async rematch(token: string | undefined, fleet: unknown): Body {
    return this.#guard(() => {
      const visit = this.#room.visitSeat(token);
      return visit.ok ? offerRematch(this.#room, this.env, visit.value, fleet) : visit;
    });
  }

  async continueFrom(handover: Handover): Body {
    return this.#guard(() => json(acceptHandover(this.#room, handover)));
  }

  /** Answers with a socket, or with a `Failure` as JSON. */
  override async fetch(request: Request): Promise<Response> {
    const wanted = decodeURIComponent(request.headers.get("Socket-Request") ?? "");
    const upgrade = await this.#guard(() => openSocket(this.#room, JSON.parse(wanted)));
    return upgrade.ok ? upgrade.value : Response.json(upgrade);
  }

  override webSocketMessage(socket: WebSocket, data: string | ArrayBuffer): void {
    const message = parseMessage(data);
    let outcome: Outcome<ServerMessage>;
    // This stays synchronous, so that no later update can overtake the result.
    try {
      outcome = answer(this.#room, socket, message);
    } catch (error) {
      outcome = reportError(error, { game: this.#room.id });
    }
    const reply: ServerMessage = outcome.ok
      ? outcome.value
      : { type: "problem", id: message.id, problem: problemOf(outcome, attachmentOf(socket).origin) };
    send(socket, JSON.stringify(reply));
  }

  override webSocketClose(socket: WebSocket): void {
    close(socket, 1000, "Goodbye");
  }

  override webSocketError(socket: WebSocket): void {
    close(socket, 1011, "Socket error");
  }

  override async alarm(): Promise<void> {
    try {
      await this.#room.ring();
    } catch (error) {
      reportError(error, { game: this.#room.id, during: "an alarm" });
      // The platform rings again only after a throw.
      throw error;
    }
  }

  /** Errors do not survive RPC, so they leave as values. */
  async #guard<T>(work: () => Outcome<T> | Promise<Outcome<T>>): Promise<Outcome<T>> {
    try {
      return await work();
    } catch (error) {
      return reportError(error, { game: this.#room.id });
    }
  }
}

function json(outcome: Outcome<object>): Outcome<string> {
  return outcome.ok ? accept(JSON.stringify(outcome.value)) : outcome;
}
