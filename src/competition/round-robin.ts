// Who plays whom, and how they stand. The arena and hosted tournaments share it. Entrants are known by their number.
import { otherSeat, type Pair, type SeatIndex } from "../domain/game/seat.ts";

/** Two entrants who are to play each other, by seat. */
export type Fixture = Pair<number>;

/** Every pair that `meet` allows, with the lower number in seat 0. */
export function fixturesOf(count: number, meet: (a: number, b: number) => boolean = () => true): Fixture[] {
  const fixtures: Fixture[] = [];
  for (let a = 0; a < count; a++) {
    for (let b = a + 1; b < count; b++) if (meet(a, b)) fixtures.push([a, b]);
  }
  return fixtures;
}

/** Each side fires first in every other game of a fixture. */
export function firstInGame(nth: number): SeatIndex {
  return nth % 2 === 0 ? 0 : 1;
}

/** One entrant's results so far. */
export interface Tally {
  readonly played: number;
  /** Wins over each entrant. */
  readonly beat: readonly number[];
  readonly sinkings: number;
  readonly sinkingShots: number;
}

export interface Score {
  readonly entrants: Pair<number>;
  /** A game that nobody wins is a loss for both. */
  readonly winner: SeatIndex | null;
  /** The winner's, if they won by sinking the other's fleet. */
  readonly shots?: number;
  /** For several alike, as when unplayed games are forfeited. */
  readonly games?: number;
}

export function blankTallies(count: number): Tally[] {
  return Array.from({ length: count }, () => ({ played: 0, beat: Array(count).fill(0), sinkings: 0, sinkingShots: 0 }));
}

export function withScore(tallies: readonly Tally[], { entrants, winner, shots, games = 1 }: Score): Tally[] {
  const next = [...tallies];
  for (const entrant of entrants) next[entrant] = { ...next[entrant], played: next[entrant].played + games };
  if (winner === null) return next;
  const [victor, loser] = [entrants[winner], entrants[otherSeat(winner)]];
  const { played, beat, sinkings, sinkingShots } = next[victor];
  next[victor] = {
    played,
    beat: beat.with(loser, beat[loser] + games),
    sinkings: sinkings + (shots === undefined ? 0 : 1),
    sinkingShots: sinkingShots + (shots ?? 0),
  };
  return next;
}

/** Who wins the unplayed games of a fixture, given which of the two have dropped out. */
export function forfeitWinner([firstIsOut, secondIsOut]: Pair<boolean>): SeatIndex | null {
  return firstIsOut === secondIsOut ? null : firstIsOut ? 1 : 0;
}

export interface Standing {
  readonly rank: number;
  readonly played: number;
  readonly wins: number;
  readonly share: number;
  /** Half of the 95% Wilson interval around `share`. */
  readonly margin: number;
  /** The mean over wins by sinking. */
  readonly shots: number | null;
}

export interface Table<Row> {
  readonly standings: readonly (Standing & Row)[];
  /** `cross[i][j]` is row i's wins over row j. */
  readonly cross: readonly (readonly number[])[];
}

const Z_95 = 1.96;

/** Ranked by share of wins. `describe` gives what else an entrant's row holds. */
export function tableOf<Row extends { readonly name: string }>(
  tallies: readonly Tally[],
  describe: (entrant: number) => Row,
): Table<Row> {
  const rows = tallies
    .map((tally, entrant) => {
      const wins = tally.beat.reduce((total, count) => total + count, 0);
      return { ...tally, entrant, wins, share: wins / (tally.played || 1) };
    })
    .sort((a, b) => b.share - a.share);
  const standings = rows.map(({ entrant, played, wins, share, sinkings, sinkingShots }) => ({
    rank: 1 + rows.findIndex((other) => other.share === share),
    ...describe(entrant),
    played,
    wins,
    share: rounded(share, 4),
    margin: rounded((Z_95 * Math.sqrt(wins * (1 - share) + Z_95 ** 2 / 4)) / (played + Z_95 ** 2), 4),
    shots: sinkings > 0 ? rounded(sinkingShots / sinkings, 2) : null,
  }));
  return { standings, cross: rows.map(({ beat }) => rows.map(({ entrant }) => beat[entrant])) };
}

/** The rows whose interval reaches the first's. One alone is a clear leader. */
export function leadersOf<Row extends Standing>(standings: readonly Row[]): Row[] {
  const [first] = standings;
  // A Wilson interval is centred nearer a half than the share is, by much when games are few.
  const centre = ({ wins, played }: Standing): number => (wins + Z_95 ** 2 / 2) / (played + Z_95 ** 2);
  return standings.filter((row) => centre(first) - centre(row) <= first.margin + row.margin);
}

export function formatShare({ share, margin }: Pick<Standing, "share" | "margin">): string {
  return `${(share * 100).toFixed(1)}% ± ${(margin * 100).toFixed(1).padStart(4)}`;
}

export function verdictOn(leaders: readonly { readonly name: string }[]): string {
  const names = new Intl.ListFormat("en-GB").format(leaders.map(({ name }) => name));
  if (leaders.length === 1) return `${names} is ahead by more than chance would explain.`;
  return `${names} cannot be told apart: the gap is within what chance would explain.`;
}

export function rounded(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals;
}
