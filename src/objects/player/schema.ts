// A player's tables, and how those of an earlier release become today's.
import { formatPuzzleId } from "../../competition/puzzle.ts";
import type { Migration, Schema } from "../shared/store.ts";
import { hasTable } from "../shared/store.ts";
import { migrateState } from "../shared/stored-state.ts";
import { ATTEMPTS_TABLE, Attempts } from "./attempts.ts";
import { ERRANDS_TABLE, Errands } from "./errands.ts";
import { ANY_COMMAND, RECEIPTS_TABLE } from "./receipts.ts";
import { DELETED_OPPONENTS_TABLE, RESULTS_TABLE, Results } from "./results.ts";
import { type DeletedPlayer, newPlayer, type PlayerState } from "./state.ts";

/** In format 1, a deleted player's row held those who were still to be told. Only some of the fields of today's were there. */
type Format1 = PlayerState | (DeletedPlayer & { readonly untold: Readonly<Record<string, string[]>> | null });

const toFormat2: Migration = (sql) => {
  sql.exec(ERRANDS_TABLE);
  // These two were made when they were first needed.
  sql.exec(hasTable(sql, "attempts") ? "ALTER TABLE attempts ADD shots INTEGER" : ATTEMPTS_TABLE);
  if (!hasTable(sql, "deleted_opponents")) sql.exec(DELETED_OPPONENTS_TABLE);
  const attempts = new Attempts(sql);
  migrateState((state: Format1): PlayerState | DeletedPlayer => {
    if ("deletedAt" in state) {
      const { ladders: ladder, tournaments: anonymize, opponents: opponent } = state.untold ?? {};
      new Errands(sql).add({ ladder, anonymize, opponent, puzzle: attempts.since("").map(formatPuzzleId) });
      sql.exec("DROP TABLE attempts; DROP TABLE deleted_opponents");
      return { handle: state.handle, deletedAt: state.deletedAt };
    }
    // A command was spelled differently then, so its retry could not be recognized.
    sql.exec("UPDATE receipts SET command = ?", ANY_COMMAND);
    if (attempts.since("").length > 0) for (const result of new Results(sql).all()) attempts.noteResult(result);
    const games = state.list.games.map((game) => ({ ...game, rival: null, ratedAgainstComputer: false }));
    const listChangedAt = state.listChangedAt ?? state.createdAt;
    return { ...newPlayer(state), listChangedAt, list: { ...state.list, games } };
  })(sql);
};

export const SCHEMA: Pick<Schema, "tables" | "migrations"> = {
  tables: [RESULTS_TABLE, DELETED_OPPONENTS_TABLE, RECEIPTS_TABLE, ATTEMPTS_TABLE, ERRANDS_TABLE],
  migrations: [toFormat2],
};

/** A deleted player keeps only their errands. */
export const DROP_PERSONAL_TABLES =
  "DROP TABLE results; DROP TABLE deleted_opponents; DROP TABLE receipts; DROP TABLE attempts";
