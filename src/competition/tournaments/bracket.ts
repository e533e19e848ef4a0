// A knockout's bracket, which follows from the number of entrants and the scores alone. Entrants are known here by
// their seed, from 0 for the best, and pairings are numbered round by round, from the top.
import { mapSeats, otherSeat, type Pair, type SeatIndex } from "../../domain/game/seat.ts";

/** How many more games a pair plays while it is level. Some rules end in a draw every time, so there must be a bound. */
export const MAX_EXTRA_GAMES = 10;

/** Tournaments store this shape. Its two sides are the pairing's upper and lower line. */
export interface PairingScore {
  readonly wins: Pair<number>;
  /** It counts the games that nobody won too. */
  readonly played: number;
  readonly winner: SeatIndex | null;
}

export interface Pairing extends PairingScore {
  readonly number: number;
  readonly round: number;
  /** `null` for a bye, or while it is not known. */
  readonly seeds: Pair<number | null>;
  readonly isBye: boolean;
  /** The side that fires first in the first game. */
  readonly opener: SeatIndex;
}

export const NO_SCORE: PairingScore = { wins: [0, 0], played: 0, winner: null };

export function roundsFor(entrants: number): number {
  return Math.ceil(Math.log2(Math.max(1, entrants)));
}

/** Every pairing, byes included. A score that is left out is that of a pairing which has not begun. */
export function bracketOf(entrants: number, scores: readonly PairingScore[]): Pairing[] {
  const pairings: Pairing[] = [];
  /** By seed: how many more games they have fired first in than second. */
  const leads = Array<number>(entrants).fill(0);
  let lines = firstLines(roundsFor(entrants)).map((seed) => (seed < entrants ? seed : null));
  for (let round = 0; lines.length > 1; round++) {
    const winners: (number | null)[] = [];
    for (let line = 0; line < lines.length; line += 2) {
      const seeds = mapSeats((side) => lines[line + side]);
      const isBye = round === 0 && seeds[1] === null;
      const score: PairingScore = isBye ? { ...NO_SCORE, winner: 0 } : (scores[pairings.length] ?? NO_SCORE);
      const opener = isKnown(seeds) ? openerOf(seeds, leads) : 0;
      if (isKnown(seeds) && score.played % 2 === 1) {
        leads[seeds[opener]]++;
        leads[seeds[otherSeat(opener)]]--;
      }
      pairings.push({ ...score, number: pairings.length, round, seeds, isBye, opener });
      winners.push(score.winner === null ? null : seeds[score.winner]);
    }
    lines = winners;
  }
  return pairings;
}

/** The seeds down the first round. Each round pairs the best that is left with the worst, so 0 and 1 meet last. */
function firstLines(rounds: number): number[] {
  return rounds === 0 ? [0] : firstLines(rounds - 1).flatMap((seed) => [seed, 2 ** rounds - 1 - seed]);
}

/** Firing first is an edge, so it goes to whoever has had it less. */
function openerOf(seeds: Pair<number>, leads: readonly number[]): SeatIndex {
  const [upper, lower] = mapSeats((side) => leads[seeds[side]]);
  return upper === lower ? betterSide(seeds) : upper < lower ? 0 : 1;
}

export function isKnown(seeds: Pair<number | null>): seeds is Pair<number> {
  return !seeds.includes(null);
}

export function betterSide([upper, lower]: Pair<number>): SeatIndex {
  return upper < lower ? 0 : 1;
}

/** The fewest further games after which a pair that plays up to `games` could be done. */
export function gamesToGo({ wins: [upper, lower], played }: PairingScore, games: number): number {
  const lead = Math.abs(upper - lower);
  const left = Math.max(0, games - played);
  if (lead > left || played >= games + MAX_EXTRA_GAMES) return 0;
  return Math.floor((left - lead) / 2) + 1;
}

/** Who goes through now, or `null` if the pair has to play on. */
export function winnerOf(
  score: PairingScore,
  seeds: Pair<number>,
  games: number,
  withdrawn: Pair<boolean>,
): SeatIndex | null {
  if (withdrawn[0] !== withdrawn[1]) return withdrawn[0] ? 1 : 0;
  if (!withdrawn[0] && gamesToGo(score, games) > 0) return null;
  const [upper, lower] = score.wins;
  return upper === lower ? betterSide(seeds) : upper > lower ? 0 : 1;
}

/** By seed. Those who went out in one round share the place behind all who reached the next. */
export function placesIn(pairings: readonly Pairing[], entrants: number): (number | null)[] {
  const places = Array<number | null>(entrants).fill(null);
  const rounds = roundsFor(entrants);
  for (const { seeds, winner, round } of pairings) {
    if (winner === null || !isKnown(seeds)) continue;
    places[seeds[otherSeat(winner)]] = 2 ** (rounds - 1 - round) + 1;
    if (round === rounds - 1) places[seeds[winner]] = 1;
  }
  return places;
}

/** The same pairings, as a list for each round. */
export function byRound<Each extends { readonly round: number }>(pairings: readonly Each[]): Each[][] {
  const rounds = [...new Set(pairings.map(({ round }) => round))];
  return rounds.map((round) => pairings.filter((pairing) => pairing.round === round));
}
