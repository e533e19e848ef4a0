// Which of a tournament's games begin, and what their results do to it. The work does not grow with the games played.
import { outcomeOf } from "../../domain/game/outcome.ts";
import { otherSeat, type Pair, SEATS, type SeatIndex } from "../../domain/game/seat.ts";
import type { GameResult } from "../game-result.ts";
import { withScore } from "../tally.ts";
import {
  type RunningGame,
  type Series,
  TIMEOUTS_TO_WITHDRAW,
  type TournamentState,
  withEntrant,
} from "../tournament.ts";
import type { Format } from "./format.ts";
import { knockout } from "./knockout.ts";
import { roundRobin } from "./round-robin.ts";

export interface SeatedGame extends RunningGame {
  /** By seat. */
  readonly entrants: Pair<number>;
  readonly first: SeatIndex;
}

export function formatOf({ settings }: TournamentState): Format {
  return settings.format === "knockout" ? knockout : roundRobin;
}

/** How many games the server has taken on, which is none before the start. */
export function gamesPromised(tournament: TournamentState): number {
  return tournament.started.length > 0 ? formatOf(tournament).total(tournament) : 0;
}

/** The games that are going, with who plays them. */
export function liveGames(tournament: TournamentState): SeatedGame[] {
  const schedule = formatOf(tournament).schedule(tournament);
  return tournament.live.map((game) => {
    const { entrants, opener } = schedule[game.fixture] as Series;
    return { ...game, entrants, first: game.nth % 2 === 0 ? opener : otherSeat(opener) };
  });
}

/** Begins every game that can begin. When none is going and none can, it is over. */
export function withNextGames(before: TournamentState, newId: () => string): TournamentState {
  if (before.status !== "running") return before;
  const format = formatOf(before);
  const tournament = format.advance(before);
  const { entrants, settings, version } = tournament;
  const schedule = format.schedule(tournament);
  const started = [...tournament.started];
  const live = [...tournament.live];
  const going = entrants.map(() => 0);
  const occupy = (fixture: number): void => {
    for (const entrant of schedule[fixture]?.entrants ?? []) going[entrant]++;
  };
  const isFree = (entrant: number): boolean =>
    entrants[entrant].level !== null || (!entrants[entrant].withdrawn && going[entrant] < settings.atOnce);
  for (const { fixture } of live) occupy(fixture);

  for (;;) {
    // The pair that has met least goes first, so that the table is fair at any moment.
    let fixture = -1;
    for (const [index, series] of schedule.entries()) {
      const least = started[fixture] ?? Number.POSITIVE_INFINITY;
      if (series && started[index] < Math.min(least, series.games) && series.entrants.every(isFree)) fixture = index;
    }
    if (fixture < 0) break;
    live.push({ id: newId(), fixture, nth: started[fixture]++, since: version });
    occupy(fixture);
  }
  return live.length > 0 ? { ...tournament, started, live } : { ...format.finish(tournament), status: "finished" };
}

/** Counts a live game. Without a result, as when it was deleted, nobody wins it. */
export function withResult(before: TournamentState, game: RunningGame, result: GameResult | null): TournamentState {
  const { entrants } = formatOf(before).schedule(before)[game.fixture] as Series;
  const outcome = result && outcomeOf(result);
  const { tournament, winner, forfeit } = formatOf(before).count(before, game, outcome);
  const won = outcome?.kind === "win" ? outcome : null;
  const shots = won?.reason === "sunk" ? result?.seats[won.winner].shots : undefined;
  let next: TournamentState = {
    ...tournament,
    live: tournament.live.filter(({ id }) => id !== game.id),
    tallies: withScore(tournament.tallies, { entrants, winner, shots, forfeit }),
    played: tournament.played + 1,
  };
  if (outcome)
    for (const seat of SEATS)
      next = withAttendance(next, entrants[seat], game, outcome.reason === "timeout" && won?.winner !== seat);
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
