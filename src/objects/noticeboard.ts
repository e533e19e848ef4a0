const LIFETIME_MS = 120_000;

interface Notice<T> {
  readonly value: T;
  readonly expires: number;
}

/** Stored values that last two minutes. The owner's alarm must call `tidy`. */
export class Noticeboard<T> {
  readonly #storage: DurableObjectStorage;

  constructor(storage: DurableObjectStorage) {
    this.#storage = storage;
  }

  read(name: string): T | undefined {
    const notice = this.#storage.kv.get<Notice<T>>(name);
    return notice && notice.expires > Date.now() ? notice.value : undefined;
  }

  async post(name: string, value: T): Promise<void> {
    const expires = Date.now() + LIFETIME_MS;
    this.#storage.kv.put<Notice<T>>(name, { value, expires });
    if ((await this.#storage.getAlarm()) === null) await this.#storage.setAlarm(expires);
  }

  remove(name: string): void {
    this.#storage.kv.delete(name);
  }

  /** Drops what has expired. An object with nothing left ceases to exist. */
  static async tidy(storage: DurableObjectStorage): Promise<void> {
    const notices = [...storage.kv.list<Notice<unknown>>()];
    const expired = notices.filter(([, { expires }]) => expires <= Date.now());
    if (expired.length === notices.length) return storage.deleteAll();
    for (const [name] of expired) storage.kv.delete(name);
    await storage.setAlarm(Date.now() + LIFETIME_MS);
  }
}
