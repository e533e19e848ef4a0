import { write } from "../../platform/errors.ts";

/** Brings a store from one format to the next. */
export type Migration = (sql: SqlStorage) => void;

/** What one kind of object stores. The format covers all of it, the keys and values beside the tables too. */
export interface Schema {
  /** What errors call it, such as "The game's log". */
  readonly name: string;
  /** The statements that make today's tables. */
  readonly tables: readonly string[];
  /** The first leads from format 1 to 2, and so on. To change what a stored value means, add one, and freeze a sample. */
  readonly migrations: readonly Migration[];
  /** Where the format's number is. It has a table of its own, unless a row that is written anyway can hold it. */
  readonly formatAt?: FormatPlace;
}

export interface FormatPlace {
  readonly table: string;
  /** Selects the number as `format`. */
  readonly read: string;
  /** Sets it to the one parameter. */
  readonly write: string;
}

const FORMAT_TABLE: FormatPlace = {
  table: "format",
  read: "SELECT version AS format FROM format",
  write: "UPDATE format SET version = ?",
};

const storesOf = new WeakMap<DurableObjectStorage, readonly Store[]>();

/**
 * An object's tables. They are made with the first write, so that a request for an unknown id or handle leaves no
 * object behind, and they are checked and migrated before the first read.
 */
export class Store {
  readonly sql: SqlStorage;
  /** Today's format. */
  readonly format: number;
  readonly #storage: DurableObjectStorage;
  readonly #schema: Schema;
  #isOpen = false;

  constructor(storage: DurableObjectStorage, schema: Schema) {
    this.sql = storage.sql;
    this.format = schema.migrations.length + 1;
    this.#storage = storage;
    this.#schema = schema;
    storesOf.set(storage, [...(storesOf.get(storage) ?? []), this]);
  }

  /** Makes the stores of an object read it afresh, once a restore has replaced all that is in it. */
  static forgetAll(storage: DurableObjectStorage): void {
    for (const store of storesOf.get(storage) ?? []) store.forget();
  }

  /** Whether anything is stored, readable or not. */
  exists(): boolean {
    return hasTable(this.sql, (this.#schema.formatAt ?? FORMAT_TABLE).table);
  }

  /** Whether anything is stored. If so, it is in today's format afterwards. A later format throws, and is left alone. */
  open(): boolean {
    if (this.#isOpen || !this.exists()) return this.#isOpen;
    const { name, migrations, formatAt = FORMAT_TABLE } = this.#schema;
    const { format } = this.sql.exec<{ format: number | null }>(formatAt.read).one();
    if (format === null) throw new Error(`${name} is damaged.`);
    if (!(format >= 1 && format <= this.format)) throw new Error(`This release cannot read format ${format}.`);
    if (format < this.format)
      this.#storage.transactionSync(() => {
        for (const migrate of migrations.slice(format - 1)) migrate(this.sql);
        this.sql.exec(formatAt.write, this.format);
      });
    this.#isOpen = true;
    return true;
  }

  /** The rows of a query, or none if nothing is stored. */
  rows<Row extends Record<string, SqlStorageValue>>(query: string, ...bound: SqlStorageValue[]): Row[] {
    return this.open() ? this.sql.exec<Row>(query, ...bound).toArray() : [];
  }

  /** Runs the writes in one transaction. If it throws, nothing has changed. */
  write<T>(work: (sql: SqlStorage) => T): T {
    const isNew = !this.open();
    return write(() =>
      this.#storage.transactionSync(() => {
        if (isNew) this.#makeTables();
        return work(this.sql);
      }),
    );
  }

  /** For when the object's storage is erased. */
  forget(): void {
    this.#isOpen = false;
  }

  #makeTables(): void {
    const { tables, formatAt } = this.#schema;
    for (const statement of tables) this.sql.exec(statement);
    if (!formatAt)
      this.sql.exec(`CREATE TABLE format (version INTEGER NOT NULL); INSERT INTO format VALUES (${this.format})`);
  }
}

/** It writes nothing, where `CREATE TABLE IF NOT EXISTS` would bring the object into being. */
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
