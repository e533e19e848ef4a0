import type { GameResult } from "../../competition/game-result.ts";
import { handleId } from "../../competition/handles.ts";
import { USUAL_PAGE } from "../../protocol/limits.ts";
import type { Page } from "../../protocol/requests.ts";
import type { ResultsReply } from "../../protocol/wire/players.ts";

/** A result's number is how many games had been counted with it. */
export const RESULT_TABLES = [
  "CREATE TABLE results (number INTEGER PRIMARY KEY, json TEXT NOT NULL)",
  "CREATE TABLE results_by_entrant (entrant TEXT, number INTEGER, PRIMARY KEY (entrant, number)) WITHOUT ROWID",
];

export function addResult(sql: SqlStorage, number: number, result: GameResult): void {
  sql.exec("INSERT INTO results VALUES (?, ?)", number, JSON.stringify(result));
  for (const { player, level } of result.seats)
    sql.exec("INSERT INTO results_by_entrant VALUES (?, ?)", handleId(String(player ?? level)), number);
}

/** Newest first. `entrant` is a handle or a level. */
export function pageOfResults(
  sql: SqlStorage,
  entrant: string | undefined,
  { limit = USUAL_PAGE, before }: Page,
): ResultsReply {
  const [source, ...bound] =
    entrant === undefined
      ? ["results WHERE"]
      : ["results_by_entrant JOIN results USING (number) WHERE entrant = ? AND", handleId(entrant)];
  const query = `SELECT number, json FROM ${source} number < ? ORDER BY number DESC LIMIT ?`;
  const rows = sql
    .exec<{ number: number; json: string }>(query, ...bound, Number(before ?? Number.MAX_SAFE_INTEGER), limit + 1)
    .toArray();
  return {
    results: rows.slice(0, limit).map(({ json }) => JSON.parse(json)),
    next: rows.length > limit ? String(rows[limit - 1].number) : null,
  };
}
