// Every Durable Object here is the same three parts. This base class has what they all need: the alarm, the messages
// that are still to be sent, and the sockets. A store (store.ts) has an object's tables, format and migrations. The
// object's own methods read the store, decide with a pure function, and write.
import { DurableObject } from "cloudflare:workers";
import { refuse } from "../../domain/result.ts";
import { guard } from "../../platform/errors.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Env } from "../env.ts";
import type { Delivery } from "./courier.ts";
import { ObjectContext } from "./object-context.ts";
import type { OutboxEntry } from "./outbox.ts";
import { answerSocketRequest, readSocketRequest, type SocketRequest } from "./socket-request.ts";
import { close, isOpen, refuseMessage } from "./sockets.ts";

export abstract class BaseObject extends DurableObject<Env> {
  protected readonly context: ObjectContext;

  /** `kind` names the object in logs. `patienceMs` is how long a message may wait for the alarm after a crash. */
  constructor(state: DurableObjectState, env: Env, kind: string, patienceMs?: number) {
    super(state, env);
    const pending = { entries: () => this.outboxEntries(), deliveries: () => this.deliveries() };
    this.context = new ObjectContext(state, env, kind, pending, patienceMs);
  }

  /** The messages that other objects have yet to acknowledge. */
  protected outboxEntries(): readonly OutboxEntry[] {
    return [];
  }

  /** The messages that are still to be sent to receivers outside this Worker. */
  protected deliveries(): readonly Delivery[] {
    return [];
  }

  /** The alarm's work, which asks for the next ring itself. */
  protected ring(): Promise<void> {
    return this.context.sendPending();
  }

  /** Answers a request for a socket or a long poll. */
  protected openSocket(_wanted: SocketRequest): CallResult<Response> | Promise<CallResult<Response>> {
    return refuse("not_found", "There is no socket here.");
  }

  /** Errors do not survive a call between objects, so every method does its work in here, and they leave as values. */
  protected guard<T>(work: () => CallResult<T> | Promise<CallResult<T>>): Promise<CallResult<T>> {
    return guard(this.context.where, work);
  }

  override alarm(): Promise<void> {
    return this.context.alarm.ring(() => this.ring());
  }

  override async fetch(request: Request): Promise<Response> {
    return answerSocketRequest(await this.guard(() => this.openSocket(readSocketRequest(request))));
  }

  override webSocketMessage(socket: WebSocket, _data: string | ArrayBuffer): void {
    if (isOpen(socket)) refuseMessage(socket, null, refuse("invalid_request", `This socket takes only "ping".`));
  }

  override webSocketClose(socket: WebSocket): void {
    close(socket, 1000, "Goodbye");
  }

  override webSocketError(socket: WebSocket): void {
    close(socket, 1011, "Socket error");
  }
}
