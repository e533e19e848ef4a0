// What anyone may see of a tournament.
import { mapSeats } from "../../domain/game/seat.ts";
import { DELETED_PLAYER } from "../handles.ts";
import { tableOf } from "../standings.ts";
import { sum } from "../tally.ts";
import {
  type EntrantView,
  isDeleted,
  type PairingView,
  type TournamentState,
  type TournamentView,
} from "../tournament.ts";
import { bracketOf, byRound, type Pairing } from "./bracket.ts";
import { formatOf, liveGames } from "./games.ts";
import { pairingsIn } from "./knockout.ts";

/** Built from an allow-list. `exists` says which of the live games can be watched yet. */
export function viewOfTournament(
  tournament: TournamentState,
  id: string,
  exists: (game: string) => boolean,
): TournamentView {
  const { version, status, organizer, played, tallies, seeds } = tournament;
  const { name, format, preset, rules, games, atOnce, lateEntry } = tournament.settings;
  const entrants = tournament.entrants.map((_, entrant) => describe(tournament, entrant));
  const live = liveGames(tournament).filter((game) => exists(game.id));
  const isGone = isDeleted(tournament, organizer.handle);
  const viewOfPairing = ({ seeds: pair, wins, winner }: Pairing): PairingView => ({
    names: mapSeats((side) => (pair[side] === null ? null : entrants[seeds[pair[side]]].name)),
    wins,
    winner,
  });
  return {
    ...{ id, version, name, status, format, preset, rules, games, atOnce, lateEntry, played },
    organizer: isGone ? DELETED_PLAYER : organizer.handle,
    organizerName: isGone ? DELETED_PLAYER : organizer.name,
    removed: tournament.barred.filter((handle) => !isDeleted(tournament, handle)),
    total: formatOf(tournament).total(tournament),
    live: live.map((game) => game.id),
    playing: live.map((game) => mapSeats((seat) => entrants[game.entrants[seat]].name)),
    playingHandles: live.map((game) => mapSeats((seat) => entrants[game.entrants[seat]].player)),
    bracket: seeds.length > 0 ? byRound(pairingsIn(tournament)).map((round) => round.map(viewOfPairing)) : null,
    ...tableOf(tallies, (entrant) => entrants[entrant], placesOf(tournament)),
  };
}

function describe(tournament: TournamentState, entrant: number): EntrantView {
  const { name, player, level, timeouts, withdrawn } = tournament.entrants[entrant];
  const who = isDeleted(tournament, player) ? { name: DELETED_PLAYER, player: null } : { name, player };
  return { ...who, level, seed: tournament.seeds.indexOf(entrant) + 1 || null, timeouts, withdrawn };
}

/** Games that nobody appeared for are counted in a round robin, but they alone put nobody first. */
function placesOf(tournament: TournamentState): (number | null)[] {
  const { settings, tallies } = tournament;
  const isBlank = settings.format === "round-robin" && tallies.every(({ beat, drew }) => sum(beat) + sum(drew) === 0);
  return isBlank ? tallies.map(() => null) : formatOf(tournament).places(tournament);
}

/** The bracket that a view shows, with the seeds that tell its entrants apart where their names do not. */
export function pairingsShown({ bracket, standings }: TournamentView): Pairing[] {
  const scores = (bracket ?? []).flat().map(({ wins, winner }) => ({ wins, winner, played: sum(wins) }));
  return bracket ? bracketOf(standings.length, scores) : [];
}
