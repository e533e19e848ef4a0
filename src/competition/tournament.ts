// A hosted tournament, as it is stored and as it is shown. The files in tournaments/ have its rules:
//   commands.ts is what its organizer and entrants can do, games.ts begins and counts games, and view.ts shows it.
//   What differs between the formats is in round-robin.ts and knockout.ts, and the latter rests on bracket.ts.
import type { Pair, SeatIndex } from "../domain/game/seat.ts";
import type { PresetName } from "../domain/rules/presets.ts";
import type { Level, Rules } from "../domain/rules/rules.ts";
import { handleId, sameHandle } from "./handles.ts";
import type { Table } from "./standings.ts";
import type { Tally } from "./tally.ts";
import type { PairingScore } from "./tournaments/bracket.ts";

export const TOURNAMENT_STATUSES = ["open", "running", "finished"] as const;
export const TOURNAMENT_FORMATS = ["round-robin", "knockout"] as const;
export const MAX_ENTRANTS = 64;
export const MAX_TOURNAMENT_GAMES = 20_000;
export const MAX_GAMES_A_PAIR = 100;
export const MAX_AT_ONCE = 8;
/** A game may take five seconds to reach its players' lists. */
export const MIN_TOURNAMENT_SECONDS = 6;
export const TIMEOUTS_TO_WITHDRAW = 3;

export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];
export type TournamentFormat = (typeof TOURNAMENT_FORMATS)[number];

/** What is fixed when a tournament is created. */
export interface TournamentSettings {
  readonly name: string;
  readonly format: TournamentFormat;
  readonly preset: PresetName;
  readonly rules: Rules;
  /** For each pair. In a knockout it is the most, unless they are level after that. */
  readonly games: number;
  readonly atOnce: number;
  readonly lateEntry: boolean;
  readonly levels: readonly Level[];
}

/** A player, as a tournament knows them. */
export interface Person {
  readonly handle: string;
  readonly name: string;
}

export interface Entrant {
  /** What is shown. Two entrants may have the same. */
  readonly name: string;
  /** An entrant is a player or a level, so one of these two is `null`. */
  readonly player: string | null;
  readonly level: Level | null;
  /** Whether they entered after the start. */
  readonly late: boolean;
  readonly withdrawn: boolean;
  /** Whether they left, were removed or were deleted. Somebody who is withdrawn without that timed out too often. */
  readonly left: boolean;
  readonly timeouts: number;
  readonly timeoutsInARow: number;
  /** The version at which the last of those was counted. A game that began before then overlapped it. */
  readonly timedOutAt: number;
}

export interface RunningGame {
  readonly id: string;
  /** The number of its pair in the format's `schedule`, and which of that pair's games this is. */
  readonly fixture: number;
  readonly nth: number;
  /** The version at which it began. */
  readonly since: number;
}

/** It is stored, so its shape belongs to the storage format. Entrants are known by their index in `entrants`. */
export interface TournamentState {
  readonly settings: TournamentSettings;
  readonly organizer: Person;
  readonly version: number;
  readonly status: TournamentStatus;
  readonly entrants: readonly Entrant[];
  /** Those whom the organizer removed. */
  readonly barred: readonly string[];
  /** Those who were deleted. Their names are not shown. */
  readonly deleted: readonly string[];
  /** How many games of each fixture have begun. It is empty until the start. */
  readonly started: readonly number[];
  readonly tallies: readonly Tally[];
  readonly live: readonly RunningGame[];
  readonly played: number;
  /** Of a knockout that has started: its entrants from the best seed down, and the score of each fixture. */
  readonly seeds: readonly number[];
  readonly scores: readonly PairingScore[];
}

/** Two entrants who are to play each other. */
export interface Series {
  /** By seat. The computer is always in seat 1. */
  readonly entrants: Pair<number>;
  /** Who fires first in their first game. After that they take turns. */
  readonly opener: SeatIndex;
  /** How many games they are sure to play, those that are over included. */
  readonly games: number;
}

export interface EntrantView {
  readonly name: string;
  readonly player: string | null;
  readonly level: Level | null;
  /** From 1 for the best. It is `null` in a round robin, and until the start. */
  readonly seed: number | null;
  readonly timeouts: number;
  readonly withdrawn: boolean;
}

export interface PairingView {
  /** `null` for a bye, or while it is not known. */
  readonly names: Pair<string | null>;
  readonly wins: Pair<number>;
  readonly winner: SeatIndex | null;
}

export interface TournamentView extends Omit<TournamentSettings, "levels">, Table<EntrantView> {
  readonly id: string;
  readonly version: number;
  readonly status: TournamentStatus;
  /** The organizer's handle, and their name. */
  readonly organizer: string;
  readonly organizerName: string;
  /** The handles that the organizer removed, in lower case. */
  readonly removed: readonly string[];
  readonly played: number;
  readonly total: number;
  /** The ids of the games that are going, and for each the names and the handles of its seats. */
  readonly live: readonly string[];
  readonly playing: readonly Pair<string>[];
  readonly playingHandles: readonly Pair<string | null>[];
  /** A list for each round. It is `null` in a round robin, and until the start. */
  readonly bracket: readonly (readonly PairingView[])[] | null;
}

export function withEntrant(tournament: TournamentState, index: number, change: Partial<Entrant>): TournamentState {
  return { ...tournament, entrants: tournament.entrants.with(index, { ...tournament.entrants[index], ...change }) };
}

/** -1 for somebody who has not entered. */
export function entrantNumber({ entrants }: TournamentState, handle: string): number {
  return entrants.findIndex(({ player }) => sameHandle(player, handle));
}

export function isDeleted({ deleted }: TournamentState, handle: string | null): boolean {
  return handle !== null && deleted.includes(handleId(handle));
}
