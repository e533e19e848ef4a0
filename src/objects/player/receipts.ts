import { accept } from "../../domain/result.ts";
import { DAY_MS } from "../../domain/time.ts";
import { write } from "../../platform/errors.ts";
import { digest } from "../../platform/secrets.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { KEY_REUSED } from "../shared/idempotency.ts";

/** The primary key begins with the day, so that old receipts are deleted without a scan or an index. */
export const RECEIPTS_TABLE =
  "CREATE TABLE receipts (day INTEGER, key TEXT, command TEXT NOT NULL, json TEXT NOT NULL, PRIMARY KEY (day, key)) WITHOUT ROWID";

/** In place of a command's hash, where that is not known. */
export const ANY_COMMAND = "";

/** What a player's idempotency keys made. Each lasts until the end of the next day. */
export class Receipts {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  /** `command` is the same text for every spelling of one command. */
  find<Made>(idempotencyKey: string | undefined, command: string): CallResult<Made | undefined> {
    if (idempotencyKey === undefined) return accept(undefined);
    const query = "SELECT command, json FROM receipts WHERE day IN (?, ?) AND key = ? ORDER BY day DESC";
    const [row] = this.#sql
      .exec<{ command: string; json: string }>(query, today() - 1, today(), digest(idempotencyKey))
      .toArray();
    if (row && ![ANY_COMMAND, digest(command)].includes(row.command)) return KEY_REUSED;
    return accept(row && JSON.parse(row.json));
  }

  /** Stored before the thing is made, so that a retry makes the same one. */
  keep(idempotencyKey: string | undefined, command: string, made: object): void {
    if (idempotencyKey === undefined) return;
    write(() => {
      this.#sql.exec("DELETE FROM receipts WHERE day < ?", today() - 1);
      this.#sql.exec(
        "REPLACE INTO receipts VALUES (?, ?, ?, ?)",
        today(),
        digest(idempotencyKey),
        digest(command),
        JSON.stringify(made),
      );
    });
  }
}

function today(): number {
  return Math.floor(Date.now() / DAY_MS);
}
