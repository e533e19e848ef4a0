import { write } from "../../platform/errors.ts";
import type { Alarm } from "../shared/alarm.ts";
import type { ObjectContext } from "../shared/object-context.ts";

const LIFETIME_MS = 120_000;

interface Stored<T> {
  readonly value: T;
  readonly expires: number;
}

/** Stored values that last two minutes. The owner's alarm must call `removeExpired`. */
export class ExpiringStore<T> {
  readonly #kv: SyncKvStorage;
  readonly #alarm: Alarm;

  constructor({ storage, alarm }: ObjectContext) {
    this.#kv = storage.kv;
    this.#alarm = alarm;
  }

  read(name: string): T | undefined {
    const stored = this.#kv.get<Stored<T>>(name);
    return stored && stored.expires > Date.now() ? stored.value : undefined;
  }

  /** The names and values whose name starts with `prefix`, oldest first. */
  list(prefix: string): [string, T][] {
    return [...this.#kv.list<Stored<T>>({ prefix })]
      .filter(([, { expires }]) => expires > Date.now())
      .sort(([, a], [, b]) => a.expires - b.expires)
      .map(([name, { value }]) => [name, value]);
  }

  put(name: string, value: T): void {
    const expires = Date.now() + LIFETIME_MS;
    write(() => this.#kv.put<Stored<T>>(name, { value, expires }));
    this.#alarm.ringBy(expires);
  }

  remove(name: string): void {
    write(() => this.#kv.delete(name));
  }

  /** Removes what has expired from every such store of the object, and erases the object if nothing is left. */
  async removeExpired(): Promise<void> {
    const entries = [...this.#kv.list<Stored<unknown>>()];
    const expired = entries.filter(([, { expires }]) => !(expires > Date.now()));
    if (expired.length === entries.length) return this.#alarm.eraseObject();
    for (const [name] of expired) this.#kv.delete(name);
    this.#alarm.ringBy(Date.now() + LIFETIME_MS);
  }
}
