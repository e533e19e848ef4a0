import type { GameResult } from "../../competition/game-result.ts";
import { dayAt, openDays, type PuzzleId } from "../../competition/puzzle.ts";
import { DAY_MS } from "../../domain/time.ts";
import { write } from "../../platform/errors.ts";
import type { PuzzleAttempt } from "../../protocol/wire/players.ts";

/** Its key begins with the day, so that old rows are deleted without a scan. */
export const ATTEMPTS_TABLE = `CREATE TABLE attempts (
  day TEXT, name TEXT, preset TEXT, game TEXT NOT NULL, token TEXT NOT NULL, opened INTEGER NOT NULL, shots INTEGER,
  PRIMARY KEY (day, name, preset)
) WITHOUT ROWID`;
const THIS_PUZZLE = "day = ? AND name = ? AND preset = ?";
const HISTORY_MS = 366 * DAY_MS;

export type Attempt = {
  readonly game: string;
  readonly token: string;
  /** 1 once the game's room is known to have existed, so that a deleted game is not made again. */
  readonly opened: number;
};

type Played = PuzzleId & PuzzleAttempt;

/** A player's one attempt at each puzzle, with its score. */
export class Attempts {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  find(puzzle: PuzzleId): Attempt | undefined {
    const query = `SELECT game, token, opened FROM attempts WHERE ${THIS_PUZZLE}`;
    return this.#sql.exec<Attempt>(query, ...keyOf(puzzle)).next().value;
  }

  /** Stored before the puzzle or the room is called. A row outlasts its puzzle, so that a deletion can reach the leaders. */
  add(puzzle: PuzzleId, game: string, token: string, retentionMs: number): Attempt {
    const [oldestKept] = openDays(Date.now() - Math.max(HISTORY_MS, retentionMs));
    write(() => {
      this.#sql.exec("DELETE FROM attempts WHERE day < ?", oldestKept);
      this.#sql.exec("INSERT INTO attempts VALUES (?, ?, ?, ?, ?, 0, NULL)", ...keyOf(puzzle), game, token);
    });
    return { game, token, opened: 0 };
  }

  noteOpened(puzzle: PuzzleId): void {
    write(() => this.#sql.exec(`UPDATE attempts SET opened = 1 WHERE ${THIS_PUZZLE}`, ...keyOf(puzzle)));
  }

  /** Keeps the score, if this is the result of an attempt that was won while its puzzle was open. */
  noteResult({ game, winner, finishedAt, seats }: GameResult): void {
    if (winner !== 0) return;
    const [earliestOpen] = openDays(Date.parse(finishedAt));
    this.#sql.exec("UPDATE attempts SET shots = ? WHERE day >= ? AND game = ?", seats[0].shots, earliestOpen, game);
  }

  /** From that day on, newest first. */
  since(day: string): Played[] {
    const query = "SELECT name, preset, day, game, shots FROM attempts WHERE day >= ? ORDER BY day DESC";
    return this.#sql.exec<Pick<Played, keyof Played>>(query, day).toArray();
  }

  historyOf({ name, preset }: Omit<PuzzleId, "day">): PuzzleAttempt[] {
    const query =
      "SELECT day, game, shots FROM attempts WHERE day >= ? AND name = ? AND preset = ? AND opened ORDER BY day DESC";
    return this.#sql
      .exec<Pick<Played, keyof PuzzleAttempt>>(query, dayAt(Date.now() - HISTORY_MS), name, preset)
      .toArray();
  }
}

function keyOf({ day, name, preset }: PuzzleId): string[] {
  return [day, name, preset];
}
