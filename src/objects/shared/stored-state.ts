import { write } from "../../platform/errors.ts";

/** Writes nothing, so that a request for an unknown id or handle leaves no object behind. */
export function hasTable(sql: SqlStorage, name: string): boolean {
  return !sql.exec("SELECT 1 FROM sqlite_master WHERE name = ?", name).next().done;
}

export function parseStored<T>(json: string, what: string): T {
  try {
    return JSON.parse(json);
  } catch {
    // The parser's own message would quote the text, secrets and all.
    throw new Error(`${what} is damaged.`);
  }
}

export function checkFormat(found: number | undefined, expected: number): void {
  if (found !== expected) throw new Error(`This release cannot read format ${found}.`);
}

/** Turns the state of an earlier format into today's, which the next save then stores. */
type Migration<State> = (stored: unknown, format: number) => State;

/** An object's state as one row of JSON, so that any change to it is one billed write. */
export class StoredState<State extends object> {
  readonly #storage: DurableObjectStorage;
  readonly #format: number;
  readonly #tables: readonly string[];
  readonly #migrate: Migration<State> | undefined;
  #state: State | null = null;

  /** `tables` are the object's others, which are made together with the first state. */
  constructor(storage: DurableObjectStorage, format: number, tables: readonly string[], migrate?: Migration<State>) {
    this.#migrate = migrate;
    this.#storage = storage;
    this.#format = format;
    this.#tables = ["state (id INTEGER PRIMARY KEY, format INTEGER NOT NULL, json TEXT NOT NULL)", ...tables];
  }

  /** `null` if the object does not exist. */
  read(): State | null {
    const { sql } = this.#storage;
    if (this.#state || !hasTable(sql, "state")) return this.#state;
    const { format, json } = sql.exec<{ format: number; json: string }>("SELECT format, json FROM state").one();
    const migrate = format < this.#format ? this.#migrate : undefined;
    if (!migrate) checkFormat(format, this.#format);
    const stored = parseStored<State>(json, "The stored state");
    this.#state = migrate ? migrate(stored, format) : stored;
    return this.#state;
  }

  /** `alongside` writes to the other tables, in the same transaction. Memory changes only if all of it succeeds. */
  save(state: State, alongside?: () => void): void {
    const { sql } = this.#storage;
    const isNew = this.read() === null;
    write(() =>
      this.#storage.transactionSync(() => {
        if (isNew) for (const table of this.#tables) sql.exec(`CREATE TABLE ${table}`);
        alongside?.();
        const statement = isNew ? "INSERT INTO state VALUES (1, ?, ?)" : "UPDATE state SET format = ?, json = ?";
        sql.exec(statement, this.#format, JSON.stringify(state));
      }),
    );
    this.#state = state;
  }

  /** For when the object's storage is erased. */
  forget(): void {
    this.#state = null;
  }
}
