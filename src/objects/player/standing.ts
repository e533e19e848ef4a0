// The changes to a player that others must hear of: a new name, a ban and its lifting, and deletion.
import type { GameResult } from "../../competition/game-result.ts";
import { handleId, sameHandle } from "../../competition/handles.ts";
import { RATED_PRESETS } from "../../competition/level-ratings.ts";
import { formatPuzzleId, openDays } from "../../competition/puzzle.ts";
import { operatorSettings } from "../../platform/operator.ts";
import type { NewErrands } from "./errands.ts";
import type { PlayerStore } from "./player-store.ts";
import type { PlayerState } from "./state.ts";

/** Stores the player, and sends their card to where they may be shown. A ladder or a puzzle that is new to them gets it later. */
export function saveWithCard(store: PlayerStore, player: PlayerState, errands?: NewErrands): void {
  const shown = { ladder: Object.keys(player.ratings), puzzle: keptPuzzles(store) };
  store.save({ ...player, cardChangedAt: nextCardTime(player) }, { ...shown, ...errands });
}

export function setBanned(store: PlayerStore, player: PlayerState, banned: boolean): void {
  if (banned === player.banned) return;
  const leave = player.tournaments.filter(({ entered, finished }) => entered && !finished).map(({ id }) => id);
  saveWithCard(store, { ...player, banned }, banned ? { leave, withdraw: waitingGames(player) } : {});
}

export function deletePlayer(store: PlayerStore, player: PlayerState): void {
  const { handle, tournaments } = player;
  const { opponent, anonymize } = holdersOf(handle, store.results.all());
  store.delete(
    { handle, deletedAt: nextCardTime(player) },
    {
      // Every ladder is told, since a game that is still going may be the player's first there.
      ladder: RATED_PRESETS,
      puzzle: keptPuzzles(store),
      anonymize: [...anonymize, ...tournaments.map(({ id }) => id)],
      opponent,
      withdraw: waitingGames(player),
    },
  );
}

/** The errands that take a deleted player's name out of the other copies of these results. */
export function holdersOf(handle: string, results: readonly GameResult[]): Record<"opponent" | "anonymize", string[]> {
  const players = results.flatMap(({ seats }) => seats.flatMap(({ player }) => player ?? []));
  return {
    opponent: players.filter((player) => !sameHandle(player, handle)).map(handleId),
    anonymize: results.flatMap(({ tournament }) => tournament ?? []),
  };
}

function nextCardTime({ cardChangedAt }: PlayerState): number {
  return Math.max(Date.now(), cardChangedAt + 1);
}

function waitingGames({ list }: PlayerState): string[] {
  return list.games.filter(({ status }) => status === "waiting").map(({ game }) => game);
}

function keptPuzzles({ env, attempts }: PlayerStore): string[] {
  const [oldest] = openDays(Date.now() - operatorSettings(env).retentionMs);
  return env.PUZZLES ? attempts.since(oldest).map(formatPuzzleId) : [];
}
