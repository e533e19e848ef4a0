import { MAX_LEADERS, type PuzzleId } from "../../competition/puzzle.ts";
import type { PuzzleLeader } from "../../protocol/wire/players.ts";
import { CARD_COLUMNS, type PlayerCard, shownTo, storeCard, WHO, type Who } from "../player-card.ts";
import type { Schema } from "../shared/store.ts";
import { StoredState } from "../shared/stored-state.ts";
import type { PuzzleFleet, PuzzleResult } from "./rpc.ts";

const IS_LEADER = "shots NOT NULL AND NOT hidden";
const LEADERS_INDEX = `CREATE INDEX leaders ON players (shots, time) WHERE ${IS_LEADER}`;

const SCHEMA: Pick<Schema, "tables" | "migrations"> = {
  tables: [
    "CREATE TABLE counted (game TEXT PRIMARY KEY) WITHOUT ROWID",
    `CREATE TABLE players (id TEXT PRIMARY KEY, shots INTEGER, time INTEGER, handle TEXT, ${CARD_COLUMNS}) WITHOUT ROWID`,
    LEADERS_INDEX,
  ],
  migrations: [
    // Format 1 had the leaders in a table of their own, and a deleted player's row had no shots.
    (sql) => {
      for (const column of CARD_COLUMNS) sql.exec(`ALTER TABLE players ADD ${column}`);
      sql.exec(`UPDATE players SET hidden = 1 WHERE shots IS NULL; DROP TABLE leaders; ${LEADERS_INDEX}`);
    },
  ],
};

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
export class PuzzleStore extends StoredState<PuzzleState> {
  constructor(storage: DurableObjectStorage) {
    super(storage, SCHEMA);
  }

  /** Does nothing for a game that it has counted before. A player's first score stands. */
  count(state: PuzzleState, { game, player, shots, won, finishedAt }: PuzzleResult): void {
    if (this.rows("SELECT 1 FROM counted WHERE game = ?", game).length > 0) return;
    const scores = won ? { ...state.scores, [shots]: (state.scores[shots] ?? 0) + 1 } : state.scores;
    this.save({ ...state, played: state.played + 1, scores }, () => {
      this.sql.exec("INSERT INTO counted VALUES (?)", game);
      if (!won || player === null) return;
      this.sql.exec(
        `INSERT INTO players (id, handle, shots, time) VALUES (lower(?1), ?1, ?2, ?3)
         ON CONFLICT DO UPDATE SET handle = ?1, shots = ?2, time = ?3 WHERE shots IS NULL`,
        ...[player, shots, finishedAt],
      );
    });
  }

  receiveCard(card: PlayerCard): void {
    this.write((sql) => storeCard(sql, "players", card));
  }

  leaders(isOperator: boolean): PuzzleLeader[] {
    const query = `SELECT ${WHO}, shots FROM players WHERE ${IS_LEADER} ORDER BY shots, time LIMIT ?`;
    const rows = this.rows<Who & { shots: number }>(query, MAX_LEADERS);
    const rankOf = (shots: number): number => 1 + rows.findIndex((row) => row.shots === shots);
    return rows.map((row) => ({ rank: rankOf(row.shots), ...shownTo(isOperator, row), shots: row.shots }));
  }
}
