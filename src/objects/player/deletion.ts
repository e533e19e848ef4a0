// Who has to be told that a player is deleted. Each receiver has an entry of its own in the player's outbox.
import type { GameResult } from "../../competition/game-result.ts";
import { handleId, sameHandle } from "../../competition/handles.ts";
import { RATED_PRESETS } from "../../competition/level-ratings.ts";
import { formatPuzzleId } from "../../competition/puzzle.ts";
import type { CallResult } from "../../protocol/problems.ts";
import { callLadder, callPlayer, callPuzzle, callTournament, hasPuzzles } from "../calls.ts";
import type { Env } from "../env.ts";
import { type OutboxEntry, unlessGone } from "../shared/outbox.ts";
import type { Attempts } from "./attempts.ts";
import type { DeletedPlayer, PlayerState, Receivers } from "./state.ts";

/** Of each kind of receiver. A player can have a thousand opponents, and they need not all be woken at once. */
const MAX_TOLD_AT_ONCE = 16;

/** The operator's deletion also takes the player's name out of their `results`' other copies, and out of tournaments. */
export function tombstoneOf(
  { handle, tournaments }: PlayerState,
  byOperator: boolean,
  results: () => readonly GameResult[],
): DeletedPlayer {
  const untold = {
    // Every ladder is told, since a game that is still going may be the player's first there.
    ladders: RATED_PRESETS,
    tournaments: tournaments.filter(({ finished }) => byOperator || !finished).map(({ id }) => id),
  };
  const tombstone = { handle, deletedAt: Date.now(), byOperator, untold };
  return byOperator ? withHoldersOf(tombstone, results()) : tombstone;
}

/** Adds those who hold a copy of these results to the receivers. */
export function withHoldersOf(tombstone: DeletedPlayer, results: readonly GameResult[]): DeletedPlayer {
  const { ladders = [], tournaments = [], opponents = [] } = tombstone.untold ?? {};
  const others = results
    .flatMap(({ seats }) => seats)
    .flatMap(({ player }) => (player === null || sameHandle(player, tombstone.handle) ? [] : [handleId(player)]));
  const untold = {
    ladders,
    tournaments: [...new Set([...tournaments, ...results.flatMap(({ tournament }) => tournament ?? [])])],
    opponents: [...new Set([...opponents, ...others])],
  };
  return { ...tombstone, untold };
}

export interface DeletionOwner {
  readonly env: Env;
  readonly attempts: Attempts;
  /** Stores a change to the tombstone as it is by then. */
  update(change: (tombstone: DeletedPlayer) => DeletedPlayer): void;
}

export function deletionEntries(tombstone: DeletedPlayer, { env, attempts, update }: DeletionOwner): OutboxEntry[] {
  const { handle, untold, byOperator, deletedAt: since } = tombstone;
  const entries = <Id extends string>(
    kind: keyof Receivers,
    ids: readonly Id[] | undefined,
    send: (id: Id) => Promise<CallResult<unknown>> | CallResult<unknown>,
  ): OutboxEntry[] =>
    (ids ?? []).slice(0, MAX_TOLD_AT_ONCE).map((id) => ({
      name: `${kind} ${id}`,
      since,
      send: () => unlessGone(send(id)),
      acknowledge: () => update((latest) => without(latest, kind, id)),
    }));
  return [
    ...entries("ladders", untold?.ladders, (preset) => callLadder(env, preset, (ladder) => ladder.forget(handle))),
    ...entries("tournaments", untold?.tournaments, (id) =>
      callTournament(env, id, (object) => object.command(handle, { type: byOperator ? "anonymize" : "forget" })),
    ),
    ...entries("opponents", untold?.opponents, (opponent) =>
      callPlayer(env, opponent, "repeatable", (player) => player.anonymizeOpponent(handle)),
    ),
    ...(hasPuzzles(env) ? attempts.puzzles(MAX_TOLD_AT_ONCE) : []).map((id) => ({
      name: `puzzles ${formatPuzzleId(id)}`,
      since,
      send: () => callPuzzle(env, id, (puzzle) => puzzle.forget(handle)),
      acknowledge: () => attempts.remove(id),
    })),
  ];
}

function without(tombstone: DeletedPlayer, kind: keyof Receivers, id: string): DeletedPlayer {
  const untold = tombstone.untold && {
    ...tombstone.untold,
    [kind]: tombstone.untold[kind]?.filter((each) => each !== id),
  };
  return { ...tombstone, untold: Object.values(untold ?? {}).flat().length > 0 ? untold : null };
}
