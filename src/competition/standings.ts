// The table of a round robin, made from its tallies, and how sure its order is. The arena and tournaments share it.
import { sum, type Tally } from "./tally.ts";
import { prizeOrder } from "./tie-breaks.ts";

export interface Standing {
  /** By `share` alone. */
  readonly rank: number;
  /** The order for prizes, with ties broken. It is `null` before any game. */
  readonly place: number | null;
  readonly played: number;
  readonly wins: number;
  readonly draws: number;
  /** How many of the wins were by forfeit. */
  readonly forfeits: number;
  /** The wins and half of the draws, as a part of the games played. */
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

/** The rows are in order of `rank`. `describe` gives what else an entrant's row holds, and `places` is by entrant. */
export function tableOf<Row extends { readonly name: string }>(
  tallies: readonly Tally[],
  describe: (entrant: number) => Row,
  places: readonly (number | null)[] = prizeOrder(tallies, () => false),
): Table<Row> {
  const rows = tallies
    .map((tally, entrant) => {
      const [wins, draws] = [sum(tally.beat), sum(tally.drew)];
      return { ...tally, entrant, wins, draws, share: (wins + draws / 2) / (tally.played || 1) };
    })
    .sort((a, b) => b.share - a.share);
  const standings = rows.map(({ entrant, played, wins, draws, forfeits, share, sinkings, sinkingShots }) => ({
    rank: 1 + rows.findIndex((other) => other.share === share),
    place: places[entrant],
    ...describe(entrant),
    ...{ played, wins, draws, forfeits },
    share: rounded(share, 4),
    margin: rounded((Z_95 * Math.sqrt(played * share * (1 - share) + Z_95 ** 2 / 4)) / (played + Z_95 ** 2), 4),
    shots: sinkings > 0 ? rounded(sinkingShots / sinkings, 2) : null,
  }));
  return { standings, cross: rows.map(({ beat }) => rows.map(({ entrant }) => beat[entrant])) };
}

/** The same table with its rows, and the cross table's rows and columns, in order of `place`, as people are shown it. */
export function inPlaceOrder<Row>({ standings, cross }: Table<Row>): Table<Row> {
  const order = [...standings.keys()].sort((a, b) => (standings[a].place ?? 0) - (standings[b].place ?? 0));
  return {
    standings: order.map((row) => standings[row]),
    cross: order.map((row) => order.map((column) => cross[row][column])),
  };
}

/** A row's 95% Wilson interval. It is centred nearer to a half than the share is, by much when games are few. */
export function intervalOf({ share, played, margin }: Standing): { readonly low: number; readonly high: number } {
  const centre = (share * played + Z_95 ** 2 / 2) / (played + Z_95 ** 2);
  return { low: Math.max(0, centre - margin), high: Math.min(1, centre + margin) };
}

/** The rows whose interval reaches that of the best share. One row alone is a clear leader. */
export function leadersOf<Row extends Standing>(standings: readonly Row[]): Row[] {
  const best = standings.find(({ rank }) => rank === 1);
  return best ? standings.filter((row) => intervalOf(row).high >= intervalOf(best).low) : [];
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
