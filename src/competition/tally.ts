// The running totals of a round robin. Their size does not depend on how many games are played.
import type { Outcome } from "../domain/game/outcome.ts";
import { otherSeat, type Pair, type SeatIndex } from "../domain/game/seat.ts";

/** One entrant's results so far. Each list has a count for every entrant. Tournaments store this shape. */
export interface Tally {
  readonly played: number;
  /** Games against each entrant, however they ended. */
  readonly met: readonly number[];
  readonly beat: readonly number[];
  readonly drew: readonly number[];
  /** How many of the wins were by forfeit. */
  readonly forfeits: number;
  /** How many of the wins were by sinking a fleet, and the shots that those took in all. */
  readonly sinkings: number;
  readonly sinkingShots: number;
}

export interface Score {
  readonly entrants: Pair<number>;
  /** `null` is a game that came to nothing, as when neither side appeared. It is a loss for both. */
  readonly winner: SeatIndex | "draw" | null;
  /** The winner's, if they won by sinking the other's fleet. */
  readonly shots?: number;
  readonly forfeit?: boolean;
  /** For several games that ended alike, as when unplayed ones are forfeited. */
  readonly games?: number;
}

export function winnerIn(outcome: Outcome): Score["winner"] {
  return outcome.kind === "win" ? outcome.winner : outcome.kind === "draw" ? "draw" : null;
}

export function blankTallies(count: number): Tally[] {
  const zeros = Array(count).fill(0);
  return zeros.map(() => ({
    played: 0,
    met: zeros,
    beat: zeros,
    drew: zeros,
    forfeits: 0,
    sinkings: 0,
    sinkingShots: 0,
  }));
}

/** The tallies with one more entrant at the end, who has yet to play. */
export function withNewcomer(tallies: readonly Tally[]): Tally[] {
  const widened = tallies.map((tally) => ({
    ...tally,
    met: [...tally.met, 0],
    beat: [...tally.beat, 0],
    drew: [...tally.drew, 0],
  }));
  return [...widened, blankTallies(tallies.length + 1)[0]];
}

export function withScore(tallies: readonly Tally[], { entrants, winner, shots, forfeit, games = 1 }: Score): Tally[] {
  const scored = (seat: SeatIndex): Tally => {
    const [before, opponent] = [tallies[entrants[seat]], entrants[otherSeat(seat)]];
    const raised = (counts: readonly number[]): number[] => counts.with(opponent, counts[opponent] + games);
    const tally = { ...before, played: before.played + games, met: raised(before.met) };
    if (winner === "draw") return { ...tally, drew: raised(tally.drew) };
    if (winner !== seat) return tally;
    return {
      ...tally,
      beat: raised(tally.beat),
      forfeits: tally.forfeits + (forfeit ? games : 0),
      sinkings: tally.sinkings + (shots === undefined ? 0 : 1),
      sinkingShots: tally.sinkingShots + (shots ?? 0),
    };
  };
  return tallies.with(entrants[0], scored(0)).with(entrants[1], scored(1));
}

/** A win is one point, and a draw is half of one. */
export function pointsAgainst({ beat, drew }: Tally, opponent: number): number {
  return beat[opponent] + drew[opponent] / 2;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
