import { type Entry, Log } from "./game/log.ts";
import { Ledger } from "./ledger.ts";

/** Keeps a room's log, its memory and its alarm in agreement. */
export class Store {
  readonly #storage: DurableObjectStorage;
  readonly #log: Log;
  readonly #retentionMs: () => number;
  #ledger: Ledger | null = null;

  constructor(storage: DurableObjectStorage, retentionMs: () => number) {
    this.#storage = storage;
    this.#log = new Log(storage);
    this.#retentionMs = retentionMs;
  }

  /** `null` if there is no game here. */
  load(): Ledger | null {
    if (this.#ledger) return this.#ledger;
    const entries = this.#log.read();
    this.#ledger = entries.length > 0 ? new Ledger(entries) : null;
    return this.#ledger;
  }

  start(entry: Entry): Ledger {
    const ledger = new Ledger([entry]);
    this.#log.start(entry);
    this.#ledger = ledger;
    this.arm(ledger);
    return ledger;
  }

  /** Memory changes only after the write has succeeded. */
  append(ledger: Ledger, entry: Entry): void {
    const wasDue = this.dueAt(ledger);
    this.#log.append(entry);
    ledger.record(entry);
    // Setting the alarm is a billed write. One that rings early just sets itself again.
    if (this.dueAt(ledger) < wasDue) this.arm(ledger);
  }

  /** When the room must next act on its own: at its deadline, or else when it expires. */
  dueAt({ game, changedAt }: Ledger): number {
    return game.deadline ?? changedAt + Math.ceil(this.#retentionMs());
  }

  /** Needs no await: it commits together with the row before it, and replies wait for both. */
  arm(ledger: Ledger): void {
    void this.#storage.setAlarm(this.dueAt(ledger));
  }

  async erase(): Promise<void> {
    this.#ledger = null;
    await this.#storage.deleteAll();
  }
}
