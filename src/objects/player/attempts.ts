import { openDays, type PuzzleId } from "../../competition/puzzle.ts";
import { write } from "../../platform/errors.ts";
import { hasTable } from "../shared/store.ts";

/** It is made at the first attempt. Its key begins with the day, so that old rows are deleted without a scan. */
const TABLE = `CREATE TABLE IF NOT EXISTS attempts (
  day TEXT, name TEXT, preset TEXT, game TEXT NOT NULL, token TEXT NOT NULL, opened INTEGER NOT NULL, PRIMARY KEY (day, name, preset)
) WITHOUT ROWID`;
const THIS_PUZZLE = "day = ? AND name = ? AND preset = ?";

export type Attempt = {
  readonly game: string;
  readonly token: string;
  /** 1 once the game's room is known to have existed, so that a deleted game is not made again. */
  readonly opened: number;
};

/** A player's one attempt at each puzzle. A row lasts as long as its puzzle, so that a deletion can reach the leaders. */
export class Attempts {
  readonly #sql: SqlStorage;
  readonly #retentionMs: () => number;

  constructor(sql: SqlStorage, retentionMs: () => number) {
    this.#sql = sql;
    this.#retentionMs = retentionMs;
  }

  find(puzzle: PuzzleId): Attempt | undefined {
    return this.#read<Attempt>(`SELECT game, token, opened FROM attempts WHERE ${THIS_PUZZLE}`, ...keyOf(puzzle))[0];
  }

  /** Stored before the puzzle or the room is called. */
  add(puzzle: PuzzleId, game: string, token: string): Attempt {
    const [oldestKept] = openDays(Date.now() - this.#retentionMs());
    write(() => {
      this.#sql.exec(TABLE);
      this.#sql.exec("DELETE FROM attempts WHERE day < ?", oldestKept);
      this.#sql.exec("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, 0)", ...keyOf(puzzle), game, token);
    });
    return { game, token, opened: 0 };
  }

  noteOpened(puzzle: PuzzleId): void {
    write(() => this.#sql.exec(`UPDATE attempts SET opened = 1 WHERE ${THIS_PUZZLE}`, ...keyOf(puzzle)));
  }

  /** The newest first. */
  puzzles(limit: number): PuzzleId[] {
    return this.#read<Pick<PuzzleId, keyof PuzzleId>>(
      "SELECT name, preset, day FROM attempts ORDER BY day DESC LIMIT ?",
      limit,
    );
  }

  remove(puzzle: PuzzleId): void {
    write(() => this.#sql.exec(`DELETE FROM attempts WHERE ${THIS_PUZZLE}`, ...keyOf(puzzle)));
  }

  #read<Row extends Record<string, SqlStorageValue>>(query: string, ...bound: (string | number)[]): Row[] {
    return hasTable(this.#sql, "attempts") ? this.#sql.exec<Row>(query, ...bound).toArray() : [];
  }
}

function keyOf({ day, name, preset }: PuzzleId): string[] {
  return [day, name, preset];
}
