// What a player has yet to tell other objects, after a deletion, a ban, a new name or a first device for turn notices.
import type { RatedPreset } from "../../competition/level-ratings.ts";
import { parsePuzzleId } from "../../competition/puzzle.ts";
import { write } from "../../platform/errors.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { callLadder, callPlayer, callPuzzle, callRoom, callTournament } from "../calls.ts";
import type { Env } from "../env.ts";
import type { PlayerCard } from "../player-card.ts";
import { type OutboxEntry, unlessGone } from "../shared/outbox.ts";

/** `since` rises when an errand is added again, so that the answer to the earlier call does not end it. */
export const ERRANDS_TABLE =
  "CREATE TABLE errands (kind TEXT, id TEXT, since INTEGER NOT NULL, PRIMARY KEY (kind, id)) WITHOUT ROWID";

/** Of each kind. A player can have a thousand opponents, and they need not all be woken at once. */
const MAX_AT_ONCE = 16;

type Call = (env: Env, id: string, card: PlayerCard) => Promise<CallResult<unknown>> | CallResult<unknown>;

/** The kinds are stored, so their names belong to the storage format. */
const CALLS = {
  ladder: (env, id, card) => callLadder(env, id as RatedPreset, (ladder) => ladder.receiveCard(card)),
  puzzle: (env, id, card) => callPuzzle(env, parsePuzzleId(id), (puzzle) => puzzle.receiveCard(card)),
  leave: (env, id, { handle }) => callTournament(env, id, (it) => it.command(handle, { type: "leave" })),
  anonymize: (env, id, { handle }) => callTournament(env, id, (it) => it.command(handle, { type: "anonymize" })),
  opponent: (env, id, { handle }) => callPlayer(env, id, "repeatable", (player) => player.anonymizeOpponent(handle)),
  withdraw: (env, id, { handle }) => callRoom(env, id, "repeatable", (room) => room.withdraw(handle)),
  device: (env, id, { handle }) => callRoom(env, id, "repeatable", (room) => room.noteDevice(handle)),
} satisfies Record<string, Call>;

/** The ids of the objects to call, by the kind of call. */
export type NewErrands = { readonly [Kind in keyof typeof CALLS]?: readonly string[] };

export class Errands {
  readonly #sql: SqlStorage;

  constructor(sql: SqlStorage) {
    this.#sql = sql;
  }

  add(errands: NewErrands): void {
    const statement = "INSERT INTO errands VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE SET since = max(since + 1, ?3)";
    for (const [kind, ids = []] of Object.entries(errands))
      for (const id of new Set(ids)) this.#sql.exec(statement, kind, id, Date.now());
  }

  entries(env: Env, card: PlayerCard): OutboxEntry[] {
    const query = "SELECT id, since FROM errands WHERE kind = ? LIMIT ?";
    const done = "DELETE FROM errands WHERE kind = ? AND id = ? AND since = ?";
    return Object.entries<Call>(CALLS).flatMap(([kind, call]) =>
      [...this.#sql.exec<{ id: string; since: number }>(query, kind, MAX_AT_ONCE)].map(({ id, since }) => ({
        name: `${kind} ${id}`,
        since,
        revision: since,
        send: () => unlessGone(call(env, id, card)),
        acknowledge: () => void write(() => this.#sql.exec(done, kind, id, since)),
      })),
    );
  }
}
