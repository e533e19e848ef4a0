// A hosted tournament, and what its organizer and entrants can do to it. Its games are in tournament-games.ts.

import { quote } from "../domain/format/text.ts";
import { accept, type Refusal, type Result, refuse } from "../domain/result.ts";
import type { PresetName } from "../domain/rules/presets.ts";
import type { Level, Rules } from "../domain/rules/rules.ts";
import { type Fixture, fixturesOf } from "./fixtures.ts";
import { DELETED_PLAYER, handleId, sameHandle } from "./handles.ts";
import { type Table, tableOf } from "./standings.ts";
import { blankTallies, sum, type Tally } from "./tally.ts";

export const TOURNAMENT_STATUSES = ["open", "running", "finished"] as const;
export const MAX_ENTRANTS = 64;
export const MAX_TOURNAMENT_GAMES = 20_000;
export const MAX_GAMES_A_PAIR = 100;
export const MAX_AT_ONCE = 8;
/** A game may take five seconds to reach its players' lists. */
export const MIN_TOURNAMENT_SECONDS = 6;

export type TournamentStatus = (typeof TOURNAMENT_STATUSES)[number];

/** What is fixed when a tournament is created. */
export interface TournamentSettings {
  readonly name: string;
  readonly preset: PresetName;
  readonly rules: Rules;
  /** For each pair. */
  readonly games: number;
  readonly atOnce: number;
  readonly levels: readonly Level[];
}

export interface Entrant {
  readonly name: string;
  readonly level: Level | null;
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
  /** An index into `fixturesIn`, and which of that pair's games this is. */
  readonly fixture: number;
  readonly nth: number;
  /** The version at which it began. */
  readonly since: number;
}

/** It is stored, so its shape belongs to the storage format. */
export interface TournamentState {
  readonly settings: TournamentSettings;
  readonly organizer: string;
  readonly version: number;
  readonly status: TournamentStatus;
  readonly entrants: readonly Entrant[];
  /** Those whom the organizer removed. */
  readonly barred: readonly string[];
  /** Those whom the operator deleted. Their names are not shown. */
  readonly deleted: readonly string[];
  /** How many games of each fixture have begun. It is empty until the start. */
  readonly started: readonly number[];
  readonly tallies: readonly Tally[];
  readonly live: readonly RunningGame[];
  readonly played: number;
}

export type TournamentCommand =
  | { readonly type: "join" }
  /** Comes back after being withdrawn for timeouts. Unlike a join, it does not undo a leave. */
  | { readonly type: "rejoin" }
  | { readonly type: "leave"; readonly player?: string }
  | { readonly type: "start" }
  | { readonly type: "stop" }
  /** The player has been deleted. */
  | { readonly type: "forget" }
  /** The player has been deleted by the operator, so their name goes too. */
  | { readonly type: "anonymize" };

const REMOVED: Refusal = refuse("not_allowed", "The organizer removed you from this tournament.");

export function newTournament(settings: TournamentSettings, organizer: string): TournamentState {
  const blank = { settings, organizer, version: 1, barred: [], deleted: [], started: [], live: [], played: 0 };
  return withEntrants(
    { ...blank, status: "open", entrants: [], tallies: [] },
    settings.levels.map((level) => newEntrant(level, level)),
  );
}

/** The tournament after a player's command, which is the same object if nothing changed. Each is safe to repeat. */
export function decideTournament(
  tournament: TournamentState,
  by: string,
  command: TournamentCommand,
): Result<TournamentState> {
  const isOrganizer = sameHandle(tournament.organizer, by);
  switch (command.type) {
    case "join":
      return join(tournament, by);
    case "rejoin":
      return rejoin(tournament, by);
    case "leave":
      if (command.player === undefined || sameHandle(command.player, by)) return accept(leave(tournament, by));
      return isOrganizer ? remove(tournament, command.player) : organizerOnly("remove an entrant");
    case "start":
      return isOrganizer ? start(tournament) : organizerOnly("start it");
    case "stop":
      return isOrganizer ? accept(stop(tournament)) : organizerOnly("stop it");
    case "forget":
      return accept(forget(tournament, by));
    case "anonymize":
      return accept(anonymize(forget(tournament, by), by));
  }
}

function join(tournament: TournamentState, handle: string): Result<TournamentState> {
  const { status, entrants, barred, settings } = tournament;
  if (barred.includes(handleId(handle))) return REMOVED;
  const index = entrantNumber(tournament, handle);
  if (index >= 0) {
    const isAway = status === "running" && entrants[index].withdrawn;
    return accept(
      isAway ? withEntrant(tournament, index, { withdrawn: false, left: false, timeoutsInARow: 0 }) : tournament,
    );
  }
  if (status !== "open") return refuse("wrong_phase", `This tournament is ${status}, so it takes no new entrants.`);
  const joined = withEntrants(tournament, [...entrants, newEntrant(handle, null)]);
  if (joined.entrants.length > MAX_ENTRANTS)
    return refuse("not_allowed", `A tournament has at most ${MAX_ENTRANTS} entrants.`);
  if (fixturesIn(joined).length * settings.games <= MAX_TOURNAMENT_GAMES) return accept(joined);
  return refuse("not_allowed", `One more entrant would take this tournament past ${MAX_TOURNAMENT_GAMES} games.`);
}

function rejoin(tournament: TournamentState, handle: string): Result<TournamentState> {
  if (tournament.barred.includes(handleId(handle))) return REMOVED;
  const index = entrantNumber(tournament, handle);
  if (index < 0)
    return refuse("invalid_request", `You have not entered this tournament, so send its "invite".`, "invite");
  return tournament.entrants[index].left ? accept(tournament) : join(tournament, handle);
}

function leave(tournament: TournamentState, handle: string): TournamentState {
  const { status, entrants } = tournament;
  const index = entrantNumber(tournament, handle);
  if (index < 0 || status === "finished" || entrants[index].left) return tournament;
  return status === "open"
    ? withEntrants(tournament, entrants.toSpliced(index, 1))
    : withEntrant(tournament, index, { withdrawn: true, left: true });
}

function remove(tournament: TournamentState, handle: string): Result<TournamentState> {
  const { barred, status } = tournament;
  if (barred.includes(handleId(handle))) return accept(tournament);
  if (entrantNumber(tournament, handle) < 0)
    return refuse("invalid_request", `${quote(handle)} has not entered.`, "player");
  return accept(
    status === "finished" ? tournament : { ...leave(tournament, handle), barred: [...barred, handleId(handle)] },
  );
}

function start(tournament: TournamentState): Result<TournamentState> {
  if (tournament.started.length > 0) return accept(tournament);
  if (tournament.status === "finished") return refuse("wrong_phase", "This tournament was stopped before it began.");
  const started = fixturesIn(tournament).map(() => 0);
  if (started.length > 0) return accept({ ...tournament, status: "running", started });
  return refuse("wrong_phase", "There is no pair to play yet. It takes two players, or a player and a level.");
}

function stop(tournament: TournamentState): TournamentState {
  return tournament.status === "finished" ? tournament : { ...tournament, status: "finished", live: [] };
}

/** Nobody else could stop a tournament whose organizer is gone. */
function forget(tournament: TournamentState, handle: string): TournamentState {
  const without = leave(tournament, handle);
  return sameHandle(tournament.organizer, handle) ? stop(without) : without;
}

function anonymize(tournament: TournamentState, handle: string): TournamentState {
  const { organizer, barred, deleted } = tournament;
  const id = handleId(handle);
  const isNamed = sameHandle(organizer, handle) || barred.includes(id) || entrantNumber(tournament, handle) >= 0;
  return isNamed && !deleted.includes(id) ? { ...tournament, deleted: [...deleted, id] } : tournament;
}

export function isDeleted({ deleted }: TournamentState, handle: string): boolean {
  return deleted.includes(handleId(handle));
}

function organizerOnly(action: string): Refusal {
  return refuse("not_allowed", `Only the tournament's organizer can ${action}.`);
}

function newEntrant(name: string, level: Level | null): Entrant {
  return { name, level, withdrawn: false, left: false, timeouts: 0, timeoutsInARow: 0, timedOutAt: 0 };
}

/** Players come before levels, which puts the computer in seat 1 of its games. */
function withEntrants(tournament: TournamentState, all: readonly Entrant[]): TournamentState {
  const entrants = [...all.filter(({ level }) => !level), ...all.filter(({ level }) => level)];
  return { ...tournament, entrants, tallies: blankTallies(entrants.length) };
}

export function withEntrant(tournament: TournamentState, index: number, change: Partial<Entrant>): TournamentState {
  return { ...tournament, entrants: tournament.entrants.with(index, { ...tournament.entrants[index], ...change }) };
}

/** -1 for somebody who has not entered. */
export function entrantNumber({ entrants }: TournamentState, handle: string): number {
  return entrants.findIndex(({ name, level }) => !level && sameHandle(name, handle));
}

/** Levels play every player, and not each other. */
export function fixturesIn({ entrants }: TournamentState): Fixture[] {
  return fixturesOf(entrants.length, (a) => !entrants[a].level);
}

export interface EntrantView {
  readonly name: string;
  readonly player: string | null;
  readonly level: Level | null;
  readonly timeouts: number;
  readonly withdrawn: boolean;
}

export interface TournamentView extends Omit<TournamentSettings, "levels">, Table<EntrantView> {
  readonly id: string;
  readonly version: number;
  readonly status: TournamentStatus;
  readonly organizer: string;
  /** The handles that the organizer removed, in lower case. */
  readonly removed: readonly string[];
  readonly played: number;
  readonly total: number;
  /** The ids of the games that are going, and who plays each. */
  readonly live: readonly string[];
  readonly playing: readonly (readonly string[])[];
}

/** Built from an allow-list. `exists` says which of the live games can be watched yet. */
export function viewOfTournament(
  tournament: TournamentState,
  id: string,
  exists: (game: string) => boolean,
): TournamentView {
  const { version, status, organizer, played, entrants, tallies } = tournament;
  const { name, preset, rules, games, atOnce } = tournament.settings;
  const fixtures = fixturesIn(tournament);
  const live = tournament.live.filter((game) => exists(game.id));
  const shown = (handle: string): string => (isDeleted(tournament, handle) ? DELETED_PLAYER : handle);
  const describe = (entrant: number): EntrantView => {
    const { name, level, timeouts, withdrawn } = entrants[entrant];
    return {
      name: shown(name),
      player: level || isDeleted(tournament, name) ? null : name,
      level,
      timeouts,
      withdrawn,
    };
  };
  const leftEarly = (entrant: number): boolean => {
    if (!entrants[entrant].withdrawn) return false;
    const begun = tournament.started.filter((_, fixture) => fixtures[fixture].includes(entrant));
    // A tally also counts forfeited games, which never began, and `begun` also counts games that never ended.
    return Math.min(tallies[entrant].played, sum(begun)) < (begun.length * games) / 2;
  };
  return {
    ...{ id, version, name, status, organizer: shown(organizer), preset, rules, games, atOnce, played },
    removed: tournament.barred.filter((handle) => !isDeleted(tournament, handle)),
    total: fixtures.length * games,
    live: live.map((game) => game.id),
    playing: live.map(({ fixture }) => fixtures[fixture].map((entrant) => shown(entrants[entrant].name))),
    ...tableOf(tallies, describe, leftEarly),
  };
}
