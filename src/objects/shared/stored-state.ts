import { type FormatPlace, type Migration, parseStored, type Schema, Store } from "./store.ts";

const NAME = "The stored state";
const STATE_TABLE = "CREATE TABLE state (id INTEGER PRIMARY KEY, format INTEGER NOT NULL, json TEXT NOT NULL)";
const IN_THE_STATE: FormatPlace = {
  table: "state",
  read: "SELECT format FROM state",
  write: "UPDATE state SET format = ?",
};

/** A store whose main part is one row of JSON, so that any change to that is one billed write. */
export class StoredState<State extends object> extends Store {
  #state: State | null = null;

  /** `tables` are the object's others, which are made together with the first state. */
  constructor(storage: DurableObjectStorage, { tables, migrations }: Pick<Schema, "tables" | "migrations">) {
    super(storage, { name: NAME, tables: [STATE_TABLE, ...tables], migrations, formatAt: IN_THE_STATE });
  }

  /** `null` if the object does not exist. */
  read(): State | null {
    this.#state ??= this.open() ? readState<State>(this.sql) : null;
    return this.#state;
  }

  /** `alongside` writes to the other tables, in the same transaction. Memory changes only if all of it succeeds. */
  save(state: State, alongside?: () => void): void {
    const statement = this.read() ? "UPDATE state SET format = ?, json = ?" : "INSERT INTO state VALUES (1, ?, ?)";
    this.write((sql) => {
      alongside?.();
      sql.exec(statement, this.format, JSON.stringify(state));
    });
    this.#state = state;
  }

  override forget(): void {
    super.forget();
    this.#state = null;
  }
}

/** A migration that changes only the row of JSON. */
export function migrateState<Before>(change: (state: Before) => object): Migration {
  return (sql) => sql.exec("UPDATE state SET json = ?", JSON.stringify(change(readState<Before>(sql))));
}

function readState<State>(sql: SqlStorage): State {
  return parseStored(sql.exec<{ json: string }>("SELECT json FROM state").one().json, NAME);
}
