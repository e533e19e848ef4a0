// Which of a tournament's games begin, and what their results do to it. The work does not grow with the games played.
import { outcomeOf } from "../domain/game/outcome.ts";
import { mapSeats, SEATS } from "../domain/game/seat.ts";
import { type Fixture, forfeitWinner } from "./fixtures.ts";
import type { GameResult } from "./game-result.ts";
import { winnerIn, withScore } from "./tally.ts";
import { fixturesIn, type RunningGame, type TournamentState, withEntrant } from "./tournament.ts";

export const TIMEOUTS_TO_WITHDRAW = 3;

/** Begins every game that can begin. When none is going and none can, the rest are forfeited and it is over. */
export function withNextGames(tournament: TournamentState, newId: () => string): TournamentState {
  if (tournament.status !== "running") return tournament;
  const { entrants, settings, version } = tournament;
  const fixtures = fixturesIn(tournament);
  const started = [...tournament.started];
  const live = [...tournament.live];
  const going = entrants.map(() => 0);
  for (const { fixture } of live) for (const entrant of fixtures[fixture]) going[entrant]++;
  const isFree = (entrant: number): boolean =>
    entrants[entrant].level !== null || (!entrants[entrant].withdrawn && going[entrant] < settings.atOnce);

  for (;;) {
    // The pair that has met least goes first, so that the table is fair at any moment.
    let fixture = -1;
    for (const [index, pair] of fixtures.entries()) {
      if (started[index] < (started[fixture] ?? settings.games) && pair.every(isFree)) fixture = index;
    }
    if (fixture < 0) break;
    live.push({ id: newId(), fixture, nth: started[fixture]++, since: version });
    for (const entrant of fixtures[fixture]) going[entrant]++;
  }
  return live.length > 0 ? { ...tournament, started, live } : forfeitTheRest(tournament, fixtures);
}

function forfeitTheRest(tournament: TournamentState, fixtures: readonly Fixture[]): TournamentState {
  let { tallies, played } = tournament;
  for (const [index, entrants] of fixtures.entries()) {
    const games = tournament.settings.games - tournament.started[index];
    if (games === 0) continue;
    const winner = forfeitWinner(mapSeats((seat) => tournament.entrants[entrants[seat]].withdrawn));
    tallies = withScore(tallies, { entrants, winner, games, forfeit: true });
    played += games;
  }
  return { ...tournament, status: "finished", tallies, played };
}

/** Counts a live game. Without a result, as when it was deleted, nobody wins it. */
export function withResult(tournament: TournamentState, game: RunningGame, result: GameResult | null): TournamentState {
  const entrants = fixturesIn(tournament)[game.fixture];
  const outcome = result && outcomeOf(result);
  const winner = outcome && winnerIn(outcome);
  const shots = outcome?.kind === "win" && outcome.reason === "sunk" ? result?.seats[outcome.winner].shots : undefined;
  let next: TournamentState = {
    ...tournament,
    live: tournament.live.filter((other) => other !== game),
    tallies: withScore(tournament.tallies, { entrants, winner, shots }),
    played: tournament.played + 1,
  };
  if (outcome)
    for (const seat of SEATS)
      next = withAttendance(next, entrants[seat], game, outcome.reason === "timeout" && winner !== seat);
  return next;
}

/** One absence times out all of a player's games at once, so those that overlapped count as one towards withdrawal. */
function withAttendance(
  tournament: TournamentState,
  index: number,
  game: RunningGame,
  isTimeout: boolean,
): TournamentState {
  const entrant = tournament.entrants[index];
  if (!isTimeout) return withEntrant(tournament, index, { timeoutsInARow: 0 });
  const timeouts = entrant.timeouts + 1;
  if (game.since < entrant.timedOutAt) return withEntrant(tournament, index, { timeouts });
  const timeoutsInARow = entrant.timeoutsInARow + 1;
  const withdrawn = entrant.withdrawn || timeoutsInARow >= TIMEOUTS_TO_WITHDRAW;
  return withEntrant(tournament, index, { timeouts, timeoutsInARow, withdrawn, timedOutAt: tournament.version });
}
