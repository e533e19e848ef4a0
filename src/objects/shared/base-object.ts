// Every Durable Object here is the same three parts. This base class has what they all need: the alarm, the messages
// that are still to be sent, the sockets, and backups. A store (store.ts) has an object's tables, format and migrations.
// The object's own methods read the store, decide with a pure function, and write.
import { DurableObject } from "cloudflare:workers";
import { accept, refuse } from "../../domain/result.ts";
import { guard } from "../../platform/errors.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { ObjectDump } from "../../protocol/wire/admin.ts";
import { BEING_RESTORED } from "../calls.ts";
import type { DirectoryEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { Restorable } from "../restorable.ts";
import type { Delivery } from "./courier.ts";
import { dumpStorage, storesAnything } from "./dump.ts";
import { ObjectContext } from "./object-context.ts";
import type { OutboxEntry } from "./outbox.ts";
import { parseDump } from "./restoration.ts";
import { answerSocketRequest, readSocketRequest, type SocketRequest } from "./socket-request.ts";
import { close, isOpen, refuseMessage } from "./sockets.ts";

export abstract class BaseObject extends DurableObject<Env> implements Restorable {
  protected readonly context: ObjectContext;

  /** `kind` names the object in logs. `patienceMs` is how long a message may wait for the alarm after a crash. */
  constructor(state: DurableObjectState, env: Env, kind: string, patienceMs?: number) {
    super(state, env);
    const pending = {
      entries: () => this.outboxEntries(),
      deliveries: () => this.deliveries(),
      directoryEntry: () => this.directoryEntry(),
    };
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

  /** What the directory is to know of the object, or `null` if it stores nothing. It reads, and changes nothing. */
  protected directoryEntry(): DirectoryEntry | null {
    return null;
  }

  /** What a backup holds of the object. */
  protected snapshot(): ObjectDump {
    return dumpStorage(this.ctx.storage);
  }

  /** Runs when the object has come from a backup, before its first ring. It must be safe to repeat. */
  protected restored(): void {}

  /** The alarm's work, which asks for the next ring itself. */
  protected ring(): Promise<void> {
    return this.context.sendPending();
  }

  /** Answers a request for a socket or a long poll. */
  protected openSocket(_wanted: SocketRequest): CallResult<Response> | Promise<CallResult<Response>> {
    return refuse("not_found", "There is no socket here.");
  }

  /** Errors do not survive a call between objects, so every method does its work in here, and they leave as values. */
  protected async guard<T>(work: () => CallResult<T> | Promise<CallResult<T>>): Promise<CallResult<T>> {
    const { where, restoration, directory } = this.context;
    if (restoration.isHeld) return BEING_RESTORED;
    const result = await guard(where, work);
    void directory.tell();
    return result;
  }

  announce(): Promise<CallResult<boolean>> {
    return this.guard(async () => {
      await this.ring();
      const told = await this.context.directory.tellNow();
      return told.ok ? accept(storesAnything(this.ctx.storage)) : told;
    });
  }

  dump(): Promise<CallResult<Json<ObjectDump>>> {
    if (this.context.restoration.isHeld) return Promise.resolve(BEING_RESTORED);
    return guard(this.context.where, () => {
      const dump = this.snapshot();
      return dump.schema.length > 0 ? accept(toJson(dump)) : refuse("not_found", "This object stores nothing.");
    });
  }

  load(json: string): Promise<CallResult<null>> {
    const { id, where, restoration, alarm } = this.context;
    return guard(where, async () => {
      if (restoration.isHeld) return accept(null);
      const dump = parseDump(json);
      if (!dump.ok) return dump;
      if (storesAnything(this.ctx.storage)) await alarm.eraseObject();
      restoration.load(id, dump.value);
      return accept(null);
    });
  }

  resume(): Promise<CallResult<null>> {
    const { id, where, restoration, directory, alarm } = this.context;
    return guard(where, async () => {
      if (!restoration.isHeld) return accept(null);
      const told = await directory.tellNow();
      if (!told.ok) return told;
      this.restored();
      restoration.release(id);
      // Nothing is awaited before the work begins, so the alarm that it sets commits together with the release.
      await alarm.ring(() => this.ring());
      return accept(null);
    });
  }

  override async alarm(): Promise<void> {
    const { alarm, restoration, directory } = this.context;
    await alarm.ring(async () => {
      if (restoration.isHeld) return;
      await this.ring();
      await directory.tell();
    });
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
