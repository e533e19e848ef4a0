import { reportError, type Where } from "../../platform/errors.ts";
import { LOCAL_KEYS } from "./dump.ts";

/** The platform rings up to a minute late, and retries for two more. An alarm older than this has been given up. */
const LOST_AFTER_MS = 5 * 60_000;
const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 3_600_000;
const FAILURES = LOCAL_KEYS.alarm;

/** An object's one alarm. Setting it is a billed write, so it moves only when it must ring sooner. */
export class Alarm {
  readonly #storage: DurableObjectStorage;
  readonly #where: Where;
  #time: number | null = null;
  readonly #listeners: ((dueAt: number) => void)[] = [];

  constructor(state: DurableObjectState, where: Where) {
    this.#storage = state.storage;
    this.#where = where;
    void state.blockConcurrencyWhile(async () => {
      this.#time = await state.storage.getAlarm();
    });
  }

  ringsBy(time: number): boolean {
    return this.#time !== null && this.#time <= time && this.#time > Date.now() - LOST_AFTER_MS;
  }

  /** It needs no await: the alarm commits together with the row written before it, and replies wait for both. */
  ringBy(time: number): void {
    const soonest = Math.max(time, Date.now());
    if (this.ringsBy(soonest)) return;
    void this.#storage.setAlarm(soonest);
    this.#time = soonest;
  }

  /** Adds a listener who is told, before each ring's work, of the time that the ring was for. */
  onRing(listener: (dueAt: number) => void): void {
    this.#listeners.push(listener);
  }

  /**
   * Runs the alarm's work, which asks for the next ring itself. The platform would give an alarm up after six failures,
   * so a failure is caught here, and the alarm is set again with back-off for as long as it takes.
   */
  async ring(work: () => Promise<void>): Promise<void> {
    const { kv } = this.#storage;
    for (const listener of this.#listeners) listener(Math.max(Date.now(), this.#time ?? 0));
    this.#time = null;
    try {
      await work();
      if (kv.get(FAILURES) !== undefined) kv.delete(FAILURES);
    } catch (error) {
      reportError(error, { ...this.#where, during: "an alarm" });
      // The count is stored, since an object loses its memory in the longer pauses. If this throws too, the platform's retries take over.
      const failures = kv.get<number>(FAILURES) ?? 0;
      kv.put(FAILURES, failures + 1);
      this.#time = null;
      this.ringBy(Date.now() + Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS * 2 ** failures));
    }
  }

  /** Deletes all that the object stores, this alarm included. */
  async eraseObject(): Promise<void> {
    this.#time = null;
    await this.#storage.deleteAll();
  }
}
