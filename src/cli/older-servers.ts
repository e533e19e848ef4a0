// Fills in what a server of release 0.1 or 0.2 leaves out of its replies. It can go when those are no longer supported.
import type { GameView, TournamentView } from "../client/node.ts";
import { withRuleDefaults } from "../domain/rules/added-rules.ts";

export function completeGame(game: GameView): GameView {
  return { ...game, rules: withRuleDefaults(game.rules) };
}

/** Such a server has no draws and breaks no ties, so a row's place is its rank. */
export function completeTournament(tournament: TournamentView): TournamentView {
  const standings = tournament.standings.map((row) =>
    row.place === undefined ? { ...row, place: tournament.played > 0 ? row.rank : null, draws: 0, forfeits: 0 } : row,
  );
  return { ...tournament, standings };
}
