// Everyone plays everyone.
import { mapSeats } from "../../domain/game/seat.ts";
import { type Fixture, fixturesOf, forfeitWinner } from "../fixtures.ts";
import { sum, winnerIn, withScore } from "../tally.ts";
import { prizeOrder } from "../tie-breaks.ts";
import type { TournamentState } from "../tournament.ts";
import type { Format } from "./format.ts";

export const roundRobin: Format = {
  schedule(tournament) {
    const { games } = tournament.settings;
    // With an odd number of games one side fires first once more. Like the colours on a chessboard, this gives
    // everyone that edge against half of their opponents.
    return fixturesIn(tournament).map((entrants) => {
      const [low, high] = entrants.toSorted((a, b) => a - b);
      const favoured = (high - low) % 2 === 1 ? low : high;
      return { entrants, games, opener: games % 2 === 0 || favoured === entrants[0] ? 0 : 1 };
    });
  },

  total: (tournament) => fixturesIn(tournament).length * tournament.settings.games,

  count: (tournament, _game, outcome) => ({ tournament, winner: outcome && winnerIn(outcome) }),

  advance: (tournament) => tournament,

  /** The games that were never played are forfeited to whoever has not withdrawn. */
  finish(tournament) {
    let { tallies, played } = tournament;
    for (const [index, entrants] of fixturesIn(tournament).entries()) {
      const games = tournament.settings.games - tournament.started[index];
      if (games === 0) continue;
      const winner = forfeitWinner(mapSeats((seat) => tournament.entrants[entrants[seat]].withdrawn));
      tallies = withScore(tallies, { entrants, winner, games, forfeit: true });
      played += games;
    }
    return { ...tournament, tallies, played };
  },

  places(tournament) {
    const { entrants, tallies, started, settings } = tournament;
    const fixtures = fixturesIn(tournament);
    const leftEarly = (entrant: number): boolean => {
      if (!entrants[entrant].withdrawn) return false;
      const begun = started.filter((_, fixture) => fixtures[fixture].includes(entrant));
      // A tally also counts forfeited games, which never began, and `begun` also counts games that never ended.
      return Math.min(tallies[entrant].played, sum(begun)) < (begun.length * settings.games) / 2;
    };
    return prizeOrder(tallies, leftEarly);
  },
};

/** Levels play every player, and not each other. A late entrant's pairs come last, so that the others keep their numbers. */
export function fixturesIn({ entrants }: Pick<TournamentState, "entrants">): Fixture[] {
  const fixtures = fixturesOf(entrants.filter(({ late }) => !late).length, (a) => !entrants[a].level);
  for (const [newcomer, { late }] of entrants.entries()) {
    for (let other = 0; late && other < newcomer; other++)
      fixtures.push(entrants[other].level ? [newcomer, other] : [other, newcomer]);
  }
  return fixtures;
}
