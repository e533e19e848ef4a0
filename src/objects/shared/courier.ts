import { accept } from "../../domain/result.ts";
import { guard, type Where } from "../../platform/errors.ts";
import type { Alarm } from "./alarm.ts";

/** A message for a receiver outside this Worker, such as a webhook. It keeps its own stored count of tries. */
export interface Delivery {
  /** Names the receiver, who is sent one message at a time. */
  readonly name: string;
  readonly notBefore: number;
  /** Tries once, and stores how it went: as a later `notBefore`, or so that the message is no longer pending. */
  attempt(): Promise<void>;
}

/** How soon the alarm rings, in case the object dies while it is sending. A run of messages shares that one write. */
const CRASH_RETRY_MS = 60_000;

/** Makes an object's deliveries when they are due. Nothing waits for one, so a slow receiver holds up nothing else. */
export class Courier {
  readonly #alarm: Alarm;
  readonly #where: Where;
  readonly #pending: () => readonly Delivery[];
  readonly #sending = new Set<string>();

  constructor(alarm: Alarm, where: Where, pending: () => readonly Delivery[]) {
    this.#alarm = alarm;
    this.#where = { ...where, during: "a delivery" };
    this.#pending = pending;
  }

  flush(): void {
    for (const delivery of this.#pending()) {
      const isDue = delivery.notBefore <= Date.now();
      this.#alarm.ringBy(isDue ? Date.now() + CRASH_RETRY_MS : delivery.notBefore);
      if (isDue && !this.#sending.has(delivery.name)) void this.#deliver(delivery);
    }
  }

  async #deliver({ name, attempt }: Delivery): Promise<void> {
    this.#sending.add(name);
    const stored = await guard(this.#where, async () => accept(await attempt()));
    this.#sending.delete(name);
    // If the outcome could not be stored, the message is still due. It is left to the alarm, or it would be sent in a loop.
    if (stored.ok) this.flush();
  }
}
