import { accept } from "../../domain/result.ts";
import { guard, RetryableError, type Where } from "../../platform/errors.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Alarm } from "./alarm.ts";

/** A message that another object has yet to acknowledge. It may arrive twice, late or out of order. */
export interface OutboxEntry {
  /** Names the receiver, who is sent one message at a time. */
  readonly name: string;
  /** When the message became due. The longer it has waited, the longer is the pause after a failure. */
  readonly since: number;
  /** Changes when the message does. A changed message is tried at once, even during a pause. */
  readonly revision?: number | string;
  /** Replaces the outbox's own patience for this message. */
  readonly patienceMs?: number;
  send(): Promise<CallResult<unknown>> | CallResult<unknown>;
  /** Stores that the receiver has the message, so that it is no longer pending. */
  acknowledge(): void | Promise<void>;
}

interface Pause {
  /** The first alarm that is due at this time or later ends the pause. */
  readonly until: number;
  readonly revision: OutboxEntry["revision"];
}

/** A pause that ends with the next ring of the alarm, whenever that is. */
const UNTIL_THE_ALARM = 0;
const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 600_000;
/** How soon the alarm rings, in case the object dies while it is sending. */
const CRASH_RETRY_MS = 5000;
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

  /** Sends what is due. A failure leads to a retry, and never to a rejection. */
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
    const { name, revision, patienceMs = this.#patienceMs } = entry;
    const pause = this.#pauses.get(name);
    const isPaused = pause !== undefined && pause.revision === revision;
    if (isPaused && pause.until > Date.now()) return void this.#alarm.ringBy(pause.until);

    if (!this.#alarm.ringsBy(Date.now() + patienceMs)) this.#alarm.ringBy(retryTime(entry, CRASH_RETRY_MS));
    if (isPaused && pause.until === UNTIL_THE_ALARM) return undefined;
    if (this.#isCaller?.(name)) {
      // Nothing has failed, so an old message, as after a lost alarm, does not get the long pause of its age.
      if (Date.now() - entry.since > patienceMs) this.#alarm.ringBy(Date.now());
      return void this.#pauses.set(name, { until: UNTIL_THE_ALARM, revision });
    }

    const delivery = this.#sending.get(name) ?? this.#deliver(entry);
    this.#sending.set(name, delivery);
    return delivery;
  }

  async #deliver(entry: OutboxEntry): Promise<void> {
    const { name, revision } = entry;
    // An alarm was set just before this try, in case of a crash. The time of a retry is worked out now too, so that
    // the two agree and a failure needs no second write of the alarm.
    const retryAt = retryTime(entry, 0);
    this.#pauses.delete(name);
    const settled = await guard(this.#where, async () => {
      const sent = await withinLimit(entry.send());
      if (sent.ok) await entry.acknowledge();
      return sent;
    });
    this.#sending.delete(name);
    if (!settled.ok) this.#pauses.set(name, { until: Math.max(retryAt, Date.now() + FIRST_RETRY_MS), revision });
    // This sets the alarm for a retry, and sends whatever had to wait for this message.
    const idle = this.#pending().filter((next) => !this.#sending.has(next.name));
    await Promise.all(idle.map((next) => this.#start(next)));
  }
}

/**
 * The pause before the next try is as long as the message has waited so far. Each pause is therefore twice the one
 * before, and no count of tries has to be stored.
 */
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
