import { accept } from "../domain/result.ts";
import { guard, RetryableError, type Where } from "../platform/errors.ts";
import type { CallResult } from "../protocol/problems.ts";
import type { Alarm } from "./alarm.ts";

/** Something that another object has yet to hear. It may arrive twice, late or out of order. */
export interface OutboxEntry {
  /** Messages with one name are sent one at a time. */
  readonly name: string;
  /** When it became due. The longer it has waited, the less often it is tried. */
  readonly since: number;
  send(): Promise<CallResult<unknown>> | CallResult<unknown>;
  /** Stores that it has been heard, so that it is no longer pending. */
  acknowledge(): void | Promise<void>;
}

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 600_000;
/** How soon the alarm rings, in case the object dies while it is sending. */
const CRASH_RETRY_MS = 5000;
const SEND_LIMIT_MS = 30_000;

/** Delivers what an object's stored state says is pending: at once, and then from the alarm until it is acknowledged. */
export class Outbox {
  readonly #alarm: Alarm;
  readonly #where: Where;
  readonly #pending: () => readonly OutboxEntry[];
  readonly #patienceMs: number;
  readonly #sending = new Map<string, Promise<void>>();

  /** An alarm that is due within `patienceMs` is soon enough after a crash, which saves setting one. */
  constructor(alarm: Alarm, where: Where, pending: () => readonly OutboxEntry[], patienceMs = CRASH_RETRY_MS) {
    this.#alarm = alarm;
    this.#where = { ...where, during: "a delivery" };
    this.#pending = pending;
    this.#patienceMs = patienceMs;
  }

  /** Call it straight after the write that made a message pending, so that the alarm commits with it. It never rejects. */
  async flush(): Promise<void> {
    const deliveries = this.#pending().map((message) => {
      if (!this.#alarm.ringsBy(Date.now() + this.#patienceMs)) this.#retry(message, CRASH_RETRY_MS);
      const delivery = this.#sending.get(message.name) ?? this.#deliver(message);
      this.#sending.set(message.name, delivery);
      return delivery;
    });
    await Promise.all(deliveries);
  }

  async #deliver(message: OutboxEntry): Promise<void> {
    const outcome = await guard(this.#where, async () => {
      const sent = await withinLimit(message.send());
      if (sent.ok) await message.acknowledge();
      return sent;
    });
    this.#sending.delete(message.name);
    if (!outcome.ok) this.#retry(message, FIRST_RETRY_MS);
    else if (this.#pending().some(({ name }) => name === message.name)) await this.flush();
  }

  /** Waiting as long again as it has waited doubles each pause, with no count to store. */
  #retry({ since }: OutboxEntry, leastMs: number): void {
    this.#alarm.ringBy(Date.now() + Math.min(LONGEST_RETRY_MS, Math.max(leastMs, Date.now() - since)));
  }
}

/** Succeeds if every call did. */
export async function allOf(
  calls: readonly (Promise<CallResult<unknown>> | CallResult<unknown>)[],
): Promise<CallResult<unknown>> {
  return (await Promise.all(calls)).find(({ ok }) => !ok) ?? accept(null);
}

/** A receiver that is gone has nothing more to hear. */
export async function unlessGone(
  call: Promise<CallResult<unknown>> | CallResult<unknown>,
): Promise<CallResult<unknown>> {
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
