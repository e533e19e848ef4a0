import type { Where } from "../../platform/errors.ts";
import type { DirectoryEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import { Alarm } from "./alarm.ts";
import { Courier, type Delivery } from "./courier.ts";
import { Outbox, type OutboxEntry } from "./outbox.ts";
import { Polls } from "./polls.ts";
import { Reporter } from "./reporter.ts";
import { Restoration } from "./restoration.ts";
import { Sockets } from "./sockets.ts";

/** What an object's stored state says is still to be sent. */
interface Pending {
  entries(): readonly OutboxEntry[];
  deliveries(): readonly Delivery[];
  directoryEntry(): DirectoryEntry | null;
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
  readonly directory: Reporter;
  readonly restoration: Restoration;
  readonly sockets: Sockets;
  readonly polls: Polls;
  readonly #state: DurableObjectState;
  readonly #kind: string;
  readonly #courier: Courier;

  constructor(state: DurableObjectState, env: Env, kind: string, pending: Pending, patienceMs?: number) {
    this.env = env;
    this.storage = state.storage;
    this.#state = state;
    this.#kind = kind;
    this.restoration = new Restoration(state.storage);
    this.id = state.id.name ?? this.restoration.name ?? state.id.toString();
    this.where = { [kind]: this.id };
    this.alarm = new Alarm(state, this.where);
    this.outbox = new Outbox(this.alarm, this.where, pending.entries, patienceMs);
    this.directory = new Reporter(this, pending.directoryEntry);
    this.sockets = new Sockets(state);
    this.polls = new Polls(state);
    this.#courier = new Courier(this.alarm, this.where, pending.deliveries);
  }

  /**
   * Sends what is due. Call it straight after the write that made a message pending, so that the alarm commits with
   * that write. It waits for other objects, but not for the directory or outside receivers, who may be slow.
   */
  async sendPending(): Promise<void> {
    const sent = this.outbox.flush();
    this.#courier.flush();
    void this.directory.tell();
    await sent;
  }

  /** Takes the object off the directory's lists, and deletes all that it stores. `forget` drops what is in its memory. */
  erase(forget: () => void): Promise<void> {
    // No request may come between the two steps, or it would use an object that is about to go.
    return this.#state.blockConcurrencyWhile(() =>
      this.directory.leave(this.#kind, this.id, () => {
        forget();
        return this.alarm.eraseObject();
      }),
    );
  }
}
