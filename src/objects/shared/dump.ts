// Copies all that an object stores, whatever its tables are. A dump keeps its store's own format, which is migrated
// like any other when a later release first reads it.
import type { Cell, ObjectDump } from "../../protocol/wire/admin.ts";

/** The keys under which the shared parts keep what is true of this server alone. They are left out of a dump. */
export const LOCAL_KEYS = { alarm: "alarm failures", directory: "directory", restored: "restored" } as const;

/** The runtime's own tables have names that begin with an underscore. */
const OWN_TABLES = `SELECT type, name, sql FROM sqlite_master
  WHERE sql NOT NULL AND tbl_name NOT GLOB '_*' AND name NOT GLOB 'sqlite_*' ORDER BY type = 'table' DESC, name`;

/** It does not await, so it is of one moment. The tables in `emptied` are given without their rows. */
export function dumpStorage({ sql, kv }: DurableObjectStorage, emptied: readonly string[] = []): ObjectDump {
  const parts = sql.exec<{ type: string; name: string; sql: string }>(OWN_TABLES).toArray();
  const tables = parts.filter(({ type, name }) => type === "table" && !emptied.includes(name));
  const localKeys: readonly string[] = Object.values(LOCAL_KEYS);
  return {
    schema: parts.map((part) => part.sql),
    tables: Object.fromEntries(
      tables.map(({ name }) => [name, [...sql.exec(`SELECT * FROM "${name}"`).raw<Cell[]>()]]),
    ),
    values: Object.fromEntries([...kv.list()].filter(([key]) => !localKeys.includes(key))),
  };
}

/** Fills a storage that is empty. The caller makes it one transaction. */
export function loadStorage({ sql, kv }: DurableObjectStorage, { schema, tables, values }: ObjectDump): void {
  for (const statement of schema) sql.exec(statement);
  for (const [name, rows] of Object.entries(tables))
    for (const row of rows) sql.exec(`INSERT INTO "${name}" VALUES (${row.map(() => "?")})`, ...row);
  for (const [key, value] of Object.entries(values)) kv.put(key, value);
}

export function storesAnything({ sql, kv }: DurableObjectStorage): boolean {
  return sql.exec(OWN_TABLES).toArray().length > 0 || [...kv.list({ limit: 1 })].length > 0;
}
