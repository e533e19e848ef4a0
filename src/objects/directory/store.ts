import { type Schema, Store } from "../shared/store.ts";

/** Every part of the directory has all the tables, and uses those of its role. */
const SCHEMA: Schema = {
  name: "The directory",
  tables: [
    // Games are in no index, since each entry of one is a billed row. The key is the order of the lists.
    `CREATE TABLE entries (
       kind TEXT, place TEXT, id TEXT NOT NULL, shown TEXT, search TEXT, banned INTEGER NOT NULL, uses TEXT NOT NULL,
       erased INTEGER NOT NULL, PRIMARY KEY (kind, place)
     ) WITHOUT ROWID`,
    "CREATE INDEX by_id ON entries (kind, id) WHERE kind <> 'game'",
    "CREATE INDEX banned ON entries (id) WHERE banned",
    "CREATE TABLE days (day TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID",
    "CREATE TABLE addresses (day TEXT, address TEXT, games INTEGER NOT NULL, PRIMARY KEY (day, address)) WITHOUT ROWID",
    "CREATE TABLE bans (address TEXT PRIMARY KEY) WITHOUT ROWID",
    "CREATE TABLE results (id INTEGER PRIMARY KEY, json TEXT NOT NULL)",
    "CREATE TABLE notes (name TEXT PRIMARY KEY, json TEXT NOT NULL) WITHOUT ROWID",
  ],
  migrations: [],
};

/** The storage of one part of the directory. */
export class DirectoryStore extends Store {
  constructor(storage: DurableObjectStorage) {
    super(storage, SCHEMA);
  }

  /** A single value that is kept under a name. */
  note<Value>(name: string): Note<Value> {
    return {
      read: () => {
        const [row] = this.rows<{ json: string }>("SELECT json FROM notes WHERE name = ?", name);
        return row ? JSON.parse(row.json) : null;
      },
      save: (value) =>
        void this.write((sql) => sql.exec("REPLACE INTO notes VALUES (?, ?)", name, JSON.stringify(value))),
    };
  }
}

export interface Note<Value> {
  read(): Value | null;
  save(value: Value | null): void;
}
