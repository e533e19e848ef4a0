/** Longer than any call can be held up, and shorter than a lobby remembers an idempotency key. */
const KEPT_MS = 60_000;

/** A map in memory that forgets each value a minute after it was set. */
export class Recent<Value> {
  /** Oldest first. */
  readonly #values = new Map<string, { readonly value: Value; readonly time: number }>();

  get(key: string): Value | undefined {
    this.#forgetOld();
    return this.#values.get(key)?.value;
  }

  values(): Value[] {
    this.#forgetOld();
    return Array.from(this.#values.values(), ({ value }) => value);
  }

  set(key: string, value: Value): void {
    this.#values.delete(key);
    this.#values.set(key, { value, time: Date.now() });
  }

  delete(key: string): void {
    this.#values.delete(key);
  }

  #forgetOld(): void {
    for (const [key, { time }] of this.#values) {
      if (Date.now() < time + KEPT_MS) return;
      this.#values.delete(key);
    }
  }
}
