// Whoever loses a pairing is out. This file ties the bracket, which knows seeds and sides, to entrants and seats.
import { mapSeats, otherSeat, type Pair, type SeatIndex, withSeat } from "../../domain/game/seat.ts";
import { sum, winnerIn } from "../tally.ts";
import type { TournamentState } from "../tournament.ts";
import {
  betterSide,
  bracketOf,
  gamesToGo,
  isKnown,
  NO_SCORE,
  type Pairing,
  type PairingScore,
  placesIn,
  winnerOf,
} from "./bracket.ts";
import type { Format } from "./format.ts";

export const knockout: Format = {
  schedule: (tournament) =>
    pairingsIn(tournament).map((pairing) => {
      const { seeds, opener } = pairing;
      if (!isKnown(seeds)) return null;
      return {
        entrants: mapSeats((seat) => tournament.seeds[seeds[across(tournament, seeds, seat)]]),
        opener: across(tournament, seeds, opener),
        games: sureGames(tournament, pairing),
      };
    }),

  total: (tournament) => sum(pairingsIn(tournament).map((pairing) => sureGames(tournament, pairing))),

  count(tournament, { fixture }, outcome) {
    const { seeds, wins, played } = pairingsIn(tournament)[fixture];
    if (!isKnown(seeds)) throw new Error("A game was played before its pair was known.");
    const nobodyCame = outcome?.kind === "none" && outcome.reason === "timeout";
    const winner = nobodyCame ? across(tournament, seeds, betterSide(seeds)) : outcome && winnerIn(outcome);
    const side = typeof winner === "number" ? across(tournament, seeds, winner) : null;
    const score = { wins: side === null ? wins : withSeat(wins, side, wins[side] + 1), played: played + 1 };
    return { tournament: withPairingScore(tournament, fixture, score), winner, forfeit: nobodyCame };
  },

  /** A pairing is decided only when none of its games is going, so nobody who is out is ever in a game. */
  advance(tournament) {
    for (const pairing of pairingsIn(tournament)) {
      const { seeds, number: fixture } = pairing;
      if (pairing.winner !== null || !isKnown(seeds) || gamesGoing(tournament, fixture) > 0) continue;
      const withdrawn = mapSeats((side) => isWithdrawn(tournament, seeds[side]));
      const winner = winnerOf(pairing, seeds, tournament.settings.games, withdrawn);
      if (winner !== null) return knockout.advance(withPairingScore(tournament, fixture, { winner }));
    }
    return tournament;
  },

  finish: (tournament) => tournament,

  places(tournament) {
    const places = placesIn(pairingsIn(tournament), tournament.entrants.length);
    return tournament.entrants.map((_, entrant) => places[tournament.seeds.indexOf(entrant)] ?? null);
  },
};

/** Before the start they are those that the entrants so far would have, with the seeds yet to be given out. */
export function pairingsIn({ entrants, scores }: TournamentState): Pairing[] {
  return bracketOf(entrants.length, scores);
}

function sureGames(tournament: TournamentState, pairing: Pairing): number {
  const { winner, played, seeds, number } = pairing;
  if (winner !== null) return played;
  const isCutShort = seeds.some((seed) => seed !== null && isWithdrawn(tournament, seed));
  return played + (isCutShort ? gamesGoing(tournament, number) : gamesToGo(pairing, tournament.settings.games));
}

function gamesGoing({ live }: TournamentState, fixture: number): number {
  return live.filter((game) => game.fixture === fixture).length;
}

function isWithdrawn({ entrants, seeds }: TournamentState, seed: number): boolean {
  return seeds.length > 0 && entrants[seeds[seed]].withdrawn;
}

/** Turns a side of a pairing into its seat, or a seat into its side. They differ if the computer has the upper line. */
function across(tournament: TournamentState, [upper]: Pair<number>, index: SeatIndex): SeatIndex {
  return tournament.entrants[tournament.seeds[upper]]?.level ? otherSeat(index) : index;
}

function withPairingScore(
  tournament: TournamentState,
  fixture: number,
  change: Partial<PairingScore>,
): TournamentState {
  const scores = tournament.started.map((_, each) => tournament.scores[each] ?? NO_SCORE);
  return { ...tournament, scores: scores.with(fixture, { ...scores[fixture], ...change }) };
}
