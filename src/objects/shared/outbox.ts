import { accept } from "../../domain/result.ts";
import { guard, RetryableError, type Where } from "../../platform/errors.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { Alarm } from "./alarm.ts";

/** A message that one receiver has yet to acknowledge. It may arrive twice, late or out of order. */
export interface OutboxEntry {
  /** Names the receiver, who is sent one message at a time. */
  readonly name: string;
  /** When the message became due. The longer it has waited, the longer is the pause after a failure. */
  readonly since: number;
  /** Changes when the message does. A changed message is tried at once, even during a pause. */
  readonly revision?: number;
  /** For a receiver outside this Worker. Without it, the entry is retried for ever. */
  readonly schedule?: Schedule;
  send(): Promise<CallResult<unknown>> | CallResult<unknown>;
  /** Stores that the receiver has the message, so that it is no longer pending. */
  acknowledge(): void | Promise<void>;
}

/** The stored back-off of an entry that decides for itself when to try again, and when to give up. */
export interface Schedule {
  readonly notBefore: number;
  /** Stores either a later `notBefore`, or that the entry is no longer pending. */
  noteFailure(failure: Failure): void;
}

interface Pause {
  /** The first alarm that is due at this time or later ends the pause. With 0, it lasts until any alarm rings. */
  readonly until: number;
  readonly revision: number | undefined;
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 600_000;
/** How soon the alarm rings, in case the object dies while it is sending. */
const CRASH_RETRY_MS = 5000;
/** The same for a scheduled entry. It is longer, so that a run of messages shares one billed write of the alarm. */
const SCHEDULED_CRASH_RETRY_MS = 60_000;
const SEND_LIMIT_MS = 30_000;

/**
 * Delivers what an object's stored state says is pending: at once, and then from the alarm until it is acknowledged.
 * Each receiver has an entry and a back-off of its own, so one that is stuck neither delays nor repeats another's.
 */
export class Outbox {
  readonly #alarm: Alarm;
  readonly #where: Where;
  readonly #pending: () => readonly OutboxEntry[];
  readonly #patienceMs: number;
  readonly #sending = new Map<string, Promise<void>>();
  /** Pauses are not stored. An object that has slept tries each receiver once more, and then pauses again. */
  readonly #pauses = new Map<string, Pause>();
  #isCaller: ((name: string) => boolean) | null = null;

  /** An alarm that is due within `patienceMs` is soon enough after a crash, which saves setting one. */
  constructor(alarm: Alarm, where: Where, pending: () => readonly OutboxEntry[], patienceMs = CRASH_RETRY_MS) {
    this.#alarm = alarm;
    this.#where = { ...where, during: "a delivery" };
    this.#pending = pending;
    this.#patienceMs = patienceMs;
    alarm.onRing((dueAt) => {
      for (const [name, { until }] of this.#pauses) if (until <= dueAt) this.#pauses.delete(name);
    });
  }

  /**
   * Sends what is due. Call it straight after the write that made a message pending, so that the alarm commits with
   * that write. It never rejects, and it does not wait for scheduled entries, whose receivers may be slow.
   */
  async flush(): Promise<void> {
    await Promise.all(this.#pending().map((entry) => this.#start(entry)));
  }

  /**
   * Runs synchronous work for a caller who may be a receiver too, and leaves that receiver's messages to the alarm.
   * Calling a caller back would lengthen its chain of calls, which Cloudflare cuts off at 16.
   */
  withoutCalling<T>(isCaller: (name: string) => boolean, work: () => T): T {
    this.#isCaller = isCaller;
    try {
      return work();
    } finally {
      this.#isCaller = null;
    }
  }

  #start(entry: OutboxEntry): Promise<void> | undefined {
    const { name, revision, schedule } = entry;
    const pause = this.#pauses.get(name);
    const isPaused = pause !== undefined && pause.revision === revision;
    const notBefore = Math.max(schedule?.notBefore ?? 0, isPaused ? pause.until : 0);
    if (notBefore > Date.now()) return void this.#alarm.ringBy(notBefore);

    if (schedule) this.#alarm.ringBy(Date.now() + SCHEDULED_CRASH_RETRY_MS);
    else if (!this.#alarm.ringsBy(Date.now() + this.#patienceMs)) this.#alarm.ringBy(retryTime(entry, CRASH_RETRY_MS));
    if (isPaused && pause.until === 0) return undefined;
    if (!schedule && this.#isCaller?.(name)) return void this.#pauses.set(name, { until: 0, revision });

    const delivery = this.#sending.get(name) ?? this.#deliver(entry);
    this.#sending.set(name, delivery);
    return schedule ? undefined : delivery;
  }

  async #deliver(entry: OutboxEntry): Promise<void> {
    const { name, revision, schedule } = entry;
    // Counted from the start of the try, a long pause ends with the alarm that was set in case of a crash.
    const retryAt = retryTime(entry, 0);
    this.#pauses.delete(name);
    const settled = await guard(this.#where, async () => {
      const sent = await withinLimit(entry.send());
      if (sent.ok) await entry.acknowledge();
      else if (schedule) schedule.noteFailure(sent);
      else return sent;
      return accept(null);
    });
    this.#sending.delete(name);
    if (!settled.ok) this.#pauses.set(name, { until: Math.max(retryAt, Date.now() + FIRST_RETRY_MS), revision });
    // This sets the alarm for a retry, and sends whatever had to wait for this message.
    const idle = this.#pending().filter((next) => !this.#sending.has(next.name));
    await Promise.all(idle.map((next) => this.#start(next)));
  }
}

/** Waiting as long again as the entry has waited doubles each pause, with no count to store. */
function retryTime({ since }: OutboxEntry, leastMs: number): number {
  return Date.now() + Math.min(LONGEST_RETRY_MS, Math.max(leastMs, Date.now() - since));
}

/** Counts a receiver that no longer exists as having acknowledged the message. */
export async function unlessGone<T>(call: Promise<CallResult<T>> | CallResult<T>): Promise<CallResult<T | null>> {
  const outcome = await call;
  return !outcome.ok && outcome.code === "not_found" ? accept(null) : outcome;
}

function withinLimit<T>(call: Promise<T> | T): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new RetryableError("Another object did not answer.")), SEND_LIMIT_MS);
    void Promise.resolve(call)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
