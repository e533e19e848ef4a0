// The order for prizes, which a row of standings shows as its `place`.
import { pointsAgainst, sum, type Tally } from "./tally.ts";

/** Scores an entrant within the group that they are tied with. The higher score comes first. */
type Criterion = (entrant: number, tied: readonly number[]) => number;

/** Sums of fractions that are equal can differ in their last bits. */
const PRECISION = 1e9;

/**
 * Each entrant's place, or `null` for all before any game. Those who `leftEarly` come last, and no game against them
 * counts, since it is luck whether somebody met them before they left or was given a forfeit afterwards.
 */
export function prizeOrder(tallies: readonly Tally[], leftEarly: (entrant: number) => boolean): (number | null)[] {
  if (tallies.every(({ played }) => played === 0)) return tallies.map(() => null);
  const everyone = tallies.map((_, entrant) => entrant);
  const leavers = everyone.filter(leftEarly);
  const stayers = everyone.filter((entrant) => !leavers.includes(entrant));
  const points = (entrant: number, opponents: readonly number[]): number =>
    sum(opponents.map((opponent) => pointsAgainst(tallies[entrant], opponent)));
  const games = (entrant: number, opponents: readonly number[]): number =>
    sum(opponents.map((opponent) => tallies[entrant].met[opponent]));
  const shares = tallies.map(
    ({ played }, entrant) => points(entrant, stayers) / (played - games(entrant, leavers) || 1),
  );

  const share: Criterion = (entrant) => shares[entrant];
  // Somebody who has met none of those they are tied with, as two levels never do, is neither ahead nor behind.
  const shareAmongTied: Criterion = (entrant, tied) =>
    games(entrant, tied) > 0 ? points(entrant, tied) / games(entrant, tied) : 0.5;
  const sonnebornBerger: Criterion = (entrant) =>
    sum(stayers.map((opponent) => pointsAgainst(tallies[entrant], opponent) * shares[opponent]));

  let groups = [stayers, leavers];
  for (const criterion of [share, shareAmongTied, sonnebornBerger])
    groups = groups.flatMap((tied) => split(tied, criterion));

  const places: number[] = [];
  let ahead = 0;
  for (const tied of groups) {
    for (const entrant of tied) places[entrant] = ahead + 1;
    ahead += tied.length;
  }
  return places;
}

/** The groups that are still tied after one criterion, best first. */
function split(tied: readonly number[], criterion: Criterion): number[][] {
  const scores = tied.map((entrant) => Math.round(criterion(entrant, tied) * PRECISION));
  return [...new Set(scores)].sort((a, b) => b - a).map((score) => tied.filter((_, index) => scores[index] === score));
}
