import type { Where } from "../../platform/errors.ts";
import type { Env } from "../env.ts";
import { Alarm } from "./alarm.ts";
import { Courier, type Delivery } from "./courier.ts";
import { Outbox, type OutboxEntry } from "./outbox.ts";
import { Polls } from "./polls.ts";
import { Sockets } from "./sockets.ts";

/** What an object's stored state says is still to be sent. */
interface Pending {
  entries(): readonly OutboxEntry[];
  deliveries(): readonly Delivery[];
}

/** The shared parts of one object. `BaseObject` makes it, and the object hands it to its store. */
export class ObjectContext {
  readonly env: Env;
  readonly storage: DurableObjectStorage;
  /** What callers know the object by: a game's or a tournament's id, a handle, a preset and so on. */
  readonly id: string;
  readonly where: Where;
  readonly alarm: Alarm;
  readonly outbox: Outbox;
  readonly sockets: Sockets;
  readonly polls: Polls;
  readonly #courier: Courier;

  constructor(state: DurableObjectState, env: Env, kind: string, pending: Pending, patienceMs?: number) {
    this.env = env;
    this.storage = state.storage;
    this.id = state.id.name ?? state.id.toString();
    this.where = { [kind]: this.id };
    this.alarm = new Alarm(state, this.where);
    this.outbox = new Outbox(this.alarm, this.where, pending.entries, patienceMs);
    this.sockets = new Sockets(state);
    this.polls = new Polls(state);
    this.#courier = new Courier(this.alarm, this.where, pending.deliveries);
  }

  /**
   * Sends what is due. Call it straight after the write that made a message pending, so that the alarm commits with
   * that write. It waits for other objects, but not for outside receivers, who may be slow.
   */
  async sendPending(): Promise<void> {
    const sent = this.outbox.flush();
    this.#courier.flush();
    await sent;
  }
}
