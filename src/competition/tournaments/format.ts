import type { Outcome } from "../../domain/game/outcome.ts";
import type { Score } from "../tally.ts";
import type { RunningGame, Series, TournamentState } from "../tournament.ts";

/** What a round robin and a knockout each do in their own way. */
export interface Format {
  /** By fixture. An entry is `null` while its pair is not known, or if it never plays. */
  schedule(tournament: TournamentState): (Series | null)[];
  /** The games that are sure to be played, those that are over included. */
  total(tournament: TournamentState): number;
  /** Notes how a game ended, and says how the tallies are to count it. The outcome is `null` if the game was deleted. */
  count(
    tournament: TournamentState,
    game: RunningGame,
    outcome: Outcome | null,
  ): { readonly tournament: TournamentState } & Pick<Score, "winner" | "forfeit">;
  /** Draws what follows from the results and the withdrawals, before the next games are chosen. */
  advance(tournament: TournamentState): TournamentState;
  /** The last step, once no game is going and none can begin. */
  finish(tournament: TournamentState): TournamentState;
  /** By entrant. */
  places(tournament: TournamentState): (number | null)[];
}
