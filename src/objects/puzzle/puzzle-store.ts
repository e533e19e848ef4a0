import { handleId } from "../../competition/handles.ts";
import { MAX_LEADERS, type PuzzleId } from "../../competition/puzzle.ts";
import type { PuzzleLeader } from "../../protocol/player-wire.ts";
import { StoredState } from "../shared/stored-state.ts";
import type { PuzzleFleet, PuzzleResult } from "./rpc.ts";

const TABLES = [
  "CREATE TABLE counted (game TEXT PRIMARY KEY) WITHOUT ROWID",
  // The key is the order of the leaders, so reading them needs no index and no sort.
  "CREATE TABLE leaders (shots INTEGER, time INTEGER, handle TEXT, PRIMARY KEY (shots, time, handle)) WITHOUT ROWID",
  // It finds a player's row in `leaders`. For a deleted player it has no shots, which keeps a late result out.
  "CREATE TABLE players (id TEXT PRIMARY KEY, shots INTEGER, time INTEGER, handle TEXT) WITHOUT ROWID",
];

/** It is stored, so its shape belongs to the storage format. */
export interface PuzzleState {
  readonly id: PuzzleId;
  /** A secret until the close. */
  readonly fleet: PuzzleFleet;
  readonly par: number | null;
  readonly played: number;
  /** How many games were won in each number of shots. */
  readonly scores: Readonly<Record<number, number>>;
}

/** A puzzle's storage. No read or write touches more rows as more people play. */
export class PuzzleStore {
  readonly state: StoredState<PuzzleState>;
  readonly #sql: SqlStorage;

  constructor(storage: DurableObjectStorage) {
    this.state = new StoredState(storage, { tables: TABLES, migrations: [] });
    this.#sql = storage.sql;
  }

  /** Does nothing for a game that it has counted before. */
  count(state: PuzzleState, { game, player, shots, won, finishedAt }: PuzzleResult): void {
    if (this.#finds("SELECT 1 FROM counted WHERE game = ?", game)) return;
    const scores = won ? { ...state.scores, [shots]: (state.scores[shots] ?? 0) + 1 } : state.scores;
    this.state.save({ ...state, played: state.played + 1, scores }, () => {
      this.#sql.exec("INSERT INTO counted VALUES (?)", game);
      if (!won || player === null || this.#finds("SELECT 1 FROM players WHERE id = ?", handleId(player))) return;
      this.#sql.exec("INSERT INTO players VALUES (?, ?, ?, ?)", handleId(player), shots, finishedAt, player);
      this.#sql.exec("INSERT INTO leaders VALUES (?, ?, ?)", shots, finishedAt, player);
    });
  }

  forget(handle: string): void {
    this.state.write(() => {
      const id = handleId(handle);
      this.#sql.exec(
        "DELETE FROM leaders WHERE (shots, time, handle) = (SELECT shots, time, handle FROM players WHERE id = ?)",
        id,
      );
      this.#sql.exec("REPLACE INTO players (id) VALUES (?)", id);
    });
  }

  leaders(): PuzzleLeader[] {
    const query = "SELECT handle, shots FROM leaders ORDER BY shots, time LIMIT ?";
    const rows = this.#sql.exec<{ handle: string; shots: number }>(query, MAX_LEADERS).toArray();
    return rows.map((row) => ({ rank: 1 + rows.findIndex(({ shots }) => shots === row.shots), ...row }));
  }

  #finds(query: string, key: string): boolean {
    return this.#sql.exec(query, key).toArray().length > 0;
  }
}
