const LIFETIME_MS = 120_000;

interface Stored<T> {
  readonly value: T;
  readonly expires: number;
}

/** Stored values that last two minutes. The owner's alarm must call `tidy`. */
export class ExpiringStore<T> {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  read(name: string): T | undefined {
    const entry = this.#storage.kv.get<Stored<T>>(name);
    return entry && entry.expires > Date.now() ? entry.value : undefined;
  }

  async post(name: string, value: T): Promise<void> {
    const expires = Date.now() + LIFETIME_MS;
    this.#storage.kv.put<Stored<T>>(name, { value, expires });
    if ((await this.#storage.getAlarm()) === null) await this.#storage.setAlarm(expires);
  }

  remove(name: string): void {
    this.#storage.kv.delete(name);
  }

  /** Drops what has expired. An object with nothing left ceases to exist. */
  static async tidy(storage: DurableObjectStorage): Promise<void> {
    const entries = [...storage.kv.list<Stored<unknown>>()];
    const expired = entries.filter(([, { expires }]) => expires <= Date.now());
    if (expired.length === entries.length) return storage.deleteAll();
    for (const [name] of expired) storage.kv.delete(name);
    await storage.setAlarm(Date.now() + LIFETIME_MS);
  }
}
