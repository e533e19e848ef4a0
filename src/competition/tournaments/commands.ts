// What a tournament's organizer and entrants can do to it.
import { quote } from "../../domain/format/text.ts";
import { type Random, shuffled } from "../../domain/random.ts";
import { accept, type Refusal, type Result, refuse } from "../../domain/result.ts";
import { UNRATED } from "../glicko.ts";
import { handleId, sameHandle } from "../handles.ts";
import { type RatedPreset, strengthOfLevel } from "../level-ratings.ts";
import { blankTallies, withNewcomer } from "../tally.ts";
import {
  type Entrant,
  entrantNumber,
  MAX_ENTRANTS,
  MAX_TOURNAMENT_GAMES,
  type Person,
  type TournamentSettings,
  type TournamentState,
  withEntrant,
} from "../tournament.ts";
import { formatOf } from "./games.ts";

export type TournamentCommand =
  /** `name` is what the player is shown as, which is their handle unless it is given. */
  | { readonly type: "join"; readonly name?: string }
  /** Comes back after being withdrawn for timeouts. Unlike a join, it does not undo a leave. */
  | { readonly type: "rejoin" }
  | { readonly type: "leave"; readonly player?: string }
  | { readonly type: "start" }
  | { readonly type: "stop" }
  /** The player has been deleted, so their name goes too. */
  | { readonly type: "anonymize" };

/** What a knockout's seeds are drawn from. */
export interface Draw {
  /** By handle, in the tournament's preset. Whoever has none counts as a newcomer does. */
  readonly ratings: ReadonlyMap<string, number>;
  readonly random: Random;
}

const REMOVED: Refusal = refuse("not_allowed", "The organizer removed you from this tournament.");
const NO_WAY_BACK: Refusal = refuse("not_allowed", "You have withdrawn from this knockout, so you are out of it.");

export function newTournament(settings: TournamentSettings, organizer: Person): TournamentState {
  const blank = { barred: [], deleted: [], started: [], live: [], seeds: [], scores: [], entrants: [], tallies: [] };
  return withEntrants(
    { ...blank, settings, organizer, version: 1, status: "open", played: 0 },
    settings.levels.map((level) => newEntrant({ name: level, player: null, level })),
  );
}

/** The tournament after a player's command, which is the same object if nothing changed. Each is safe to repeat. */
export function decideTournament(
  tournament: TournamentState,
  by: string,
  command: TournamentCommand,
  draw: Draw,
): Result<TournamentState> {
  const isOrganizer = sameHandle(tournament.organizer.handle, by);
  switch (command.type) {
    case "join":
      return join(tournament, { handle: by, name: command.name ?? by });
    case "rejoin":
      return rejoin(tournament, by);
    case "leave":
      if (command.player === undefined || sameHandle(command.player, by)) return accept(leave(tournament, by));
      return isOrganizer ? remove(tournament, command.player) : organizerOnly("remove an entrant");
    case "start":
      return isOrganizer ? start(tournament, draw) : organizerOnly("start it");
    case "stop":
      return isOrganizer ? accept(stop(tournament)) : organizerOnly("stop it");
    case "anonymize": {
      // Nobody else could stop a tournament whose organizer is gone.
      const without = isOrganizer ? stop(leave(tournament, by)) : leave(tournament, by);
      return accept(anonymize(without, by));
    }
  }
}

function join(tournament: TournamentState, { handle, name }: Person): Result<TournamentState> {
  const { status, entrants, barred, settings } = tournament;
  if (barred.includes(handleId(handle))) return REMOVED;
  const index = entrantNumber(tournament, handle);
  if (index >= 0) return comeBack(tournament, index);
  if (status === "finished" || (status === "running" && !settings.lateEntry))
    return refuse("wrong_phase", `This tournament is ${status}, so it takes no new entrants.`);
  if (entrants.length >= MAX_ENTRANTS)
    return refuse("not_allowed", `A tournament has at most ${MAX_ENTRANTS} entrants.`);
  const entrant = newEntrant({ name, player: handle, level: null });
  const joined = status === "open" ? withEntrants(tournament, [...entrants, entrant]) : withLate(tournament, entrant);
  if (formatOf(joined).total(joined) <= MAX_TOURNAMENT_GAMES) return accept(joined);
  return refuse("not_allowed", `One more entrant would take this tournament past ${MAX_TOURNAMENT_GAMES} games.`);
}

function comeBack(tournament: TournamentState, index: number): Result<TournamentState> {
  if (tournament.status !== "running" || !tournament.entrants[index].withdrawn) return accept(tournament);
  if (tournament.settings.format === "knockout") return NO_WAY_BACK;
  return accept(withEntrant(tournament, index, { withdrawn: false, left: false, timeoutsInARow: 0 }));
}

function rejoin(tournament: TournamentState, handle: string): Result<TournamentState> {
  if (tournament.barred.includes(handleId(handle))) return REMOVED;
  const index = entrantNumber(tournament, handle);
  if (index < 0)
    return refuse("invalid_request", `You have not entered this tournament, so send its "invite".`, "invite");
  const isForGood = tournament.entrants[index].left || tournament.settings.format === "knockout";
  return isForGood ? accept(tournament) : comeBack(tournament, index);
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

function start(tournament: TournamentState, draw: Draw): Result<TournamentState> {
  if (tournament.started.length > 0) return accept(tournament);
  if (tournament.status === "finished") return refuse("wrong_phase", "This tournament was stopped before it began.");
  const started = noneBegun(tournament);
  if (started.length === 0)
    return refuse("wrong_phase", "There is no pair to play yet. It takes two players, or a player and a level.");
  const seeds = tournament.settings.format === "knockout" ? seedsOf(tournament, draw) : [];
  return accept({ ...tournament, status: "running", started, seeds });
}

function seedsOf({ entrants, settings }: TournamentState, { ratings, random }: Draw): number[] {
  const strengths = entrants.map(({ player, level }) =>
    level
      ? strengthOfLevel(settings.preset as RatedPreset, level).rating
      : (ratings.get(`${player}`) ?? UNRATED.rating),
  );
  return shuffled([...entrants.keys()], random).sort((a, b) => strengths[b] - strengths[a]);
}

function stop(tournament: TournamentState): TournamentState {
  return tournament.status === "finished" ? tournament : { ...tournament, status: "finished", live: [] };
}

function anonymize(tournament: TournamentState, handle: string): TournamentState {
  const { organizer, barred, deleted } = tournament;
  const id = handleId(handle);
  const isNamed = sameHandle(organizer.handle, handle) || barred.includes(id) || entrantNumber(tournament, handle) >= 0;
  return isNamed && !deleted.includes(id) ? { ...tournament, deleted: [...deleted, id] } : tournament;
}

function organizerOnly(action: string): Refusal {
  return refuse("not_allowed", `Only the tournament's organizer can ${action}.`);
}

function newEntrant(who: Pick<Entrant, "name" | "player" | "level">): Entrant {
  return { ...who, late: false, withdrawn: false, left: false, timeouts: 0, timeoutsInARow: 0, timedOutAt: 0 };
}

/** Players come before levels, which puts the computer in seat 1 of its games in a round robin. */
function withEntrants(tournament: TournamentState, all: readonly Entrant[]): TournamentState {
  const entrants = [...all.filter(({ level }) => !level), ...all.filter(({ level }) => level)];
  return { ...tournament, entrants, tallies: blankTallies(entrants.length) };
}

function withLate(tournament: TournamentState, entrant: Entrant): TournamentState {
  const { entrants, tallies, started } = tournament;
  const joined = { ...tournament, entrants: [...entrants, { ...entrant, late: true }], tallies: withNewcomer(tallies) };
  return { ...joined, started: Object.assign(noneBegun(joined), started) };
}

function noneBegun(tournament: TournamentState): number[] {
  return formatOf(tournament)
    .schedule(tournament)
    .map(() => 0);
}
