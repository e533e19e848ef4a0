// What is stored of a tournament, apart from its results. These shapes belong to the storage format.
import { forfeitWinner } from "../../competition/fixtures.ts";
import { blankTallies, type Tally } from "../../competition/tally.ts";
import { TIMEOUTS_TO_WITHDRAW, type TournamentState } from "../../competition/tournament.ts";
import { fixturesIn } from "../../competition/tournaments/round-robin.ts";
import { mapSeats, otherSeat, SEATS } from "../../domain/game/seat.ts";
import { withRuleDefaults } from "../../domain/rules/rules.ts";

export interface StoredTournament {
  readonly tournament: TournamentState;
  readonly inviteHash: string;
  /** Seats' tokens are derived from it, so that opening a game twice seats the same two. */
  readonly salt: string;
  readonly createdAt: number;
  readonly changedAt: number;
  /** By id, when each live game whose room may not exist yet was decided on. */
  readonly unopened: Readonly<Record<string, number>>;
}

/** Format 1 had fewer rules and no draws. It did not count forfeits or games by opponent, or say why somebody withdrew. */
export function fromFormat1({ tournament, ...rest }: StoredTournament): StoredTournament {
  const entrants = tournament.entrants.map((entrant) => ({
    ...entrant,
    left: entrant.withdrawn && entrant.timeoutsInARow < TIMEOUTS_TO_WITHDRAW,
  }));
  const settings = { ...tournament.settings, rules: withRuleDefaults(tournament.settings.rules) };
  return {
    ...rest,
    tournament: { ...tournament, settings, entrants, tallies: completeTallies(tournament), deleted: [] },
  };
}

/**
 * Format 2 had only round robins, which nobody could enter late, and knew people by their handles alone.
 * It did not note when it was created, so its last change stands in for that.
 */
export function fromFormat2({ tournament, ...rest }: StoredTournament): StoredTournament {
  const organizer = String(tournament.organizer);
  return {
    ...rest,
    createdAt: rest.changedAt,
    tournament: {
      ...tournament,
      settings: { ...tournament.settings, format: "round-robin", lateEntry: false },
      organizer: { handle: organizer, name: organizer },
      entrants: tournament.entrants.map((each) => ({ ...each, player: each.level ? null : each.name, late: false })),
      seeds: [],
      scores: [],
    },
  };
}

function completeTallies(tournament: TournamentState): Tally[] {
  const { tallies, entrants, settings, started, live, status, played } = tournament;
  const fixtures = fixturesIn(tournament);
  const ranToItsEnd = status === "finished" && played === fixtures.length * settings.games;
  const complete = blankTallies(tallies.length).map((blank, entrant) => ({
    ...blank,
    ...tallies[entrant],
    met: [...blank.met],
  }));
  for (const [index, begun] of started.entries()) {
    const pair = fixtures[index];
    const going = live.filter(({ fixture }) => fixture === index).length;
    // A stop dropped the live games without a trace, so then only the games that somebody won are known.
    const won = tallies[pair[0]].beat[pair[1]] + tallies[pair[1]].beat[pair[0]];
    const met = ranToItsEnd ? settings.games : status === "running" ? begun - going : won;
    for (const seat of SEATS) complete[pair[seat]].met[pair[otherSeat(seat)]] = met;
    const winner = forfeitWinner(mapSeats((seat) => entrants[pair[seat]].withdrawn));
    if (ranToItsEnd && winner !== null) complete[pair[winner]].forfeits += settings.games - begun;
  }
  return complete;
}
