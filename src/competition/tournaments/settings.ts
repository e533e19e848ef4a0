import { accept, type Result, refuse } from "../../domain/result.ts";
import { LEVELS } from "../../domain/rules/rules.ts";
import { draftSettings, pairedSettings } from "../../domain/rules/settings.ts";
import { MIN_TOURNAMENT_SECONDS, type TournamentFormat, type TournamentSettings } from "../tournament.ts";

export const USUAL_GAMES: Readonly<Record<TournamentFormat, number>> = { "round-robin": 10, knockout: 1 };

type Asked = Parameters<typeof pairedSettings>[0] &
  Pick<TournamentSettings, "name"> &
  Partial<Omit<TournamentSettings, "name" | "preset" | "rules">>;

/**
 * Fills in the defaults of a request for a tournament, and refuses settings that do not go together.
 * Whether the fleet fits takes a search, which is left to the tournament's object.
 */
export function tournamentSettings(asked: Asked): Result<TournamentSettings> {
  const { name, format = "round-robin", games = USUAL_GAMES[format], atOnce = 1, lateEntry = false } = asked;
  const levels = LEVELS.filter((level) => asked.levels?.includes(level));
  if (format === "knockout" && lateEntry) {
    const detail = `"lateEntry" is for a round robin, since a knockout's bracket is drawn at its start.`;
    return refuse("invalid_request", detail, "lateEntry");
  }
  if (format === "knockout" && levels.length > 1) {
    const detail = `"levels" can have only one level in a knockout, since the computer does not play itself.`;
    return refuse("invalid_request", detail, "levels");
  }
  const game = pairedSettings(asked, undefined, draftSettings);
  if (!game.ok) return game;
  const { preset, rules } = game.value;
  if ((rules.turnSeconds ?? 0) < MIN_TOURNAMENT_SECONDS) {
    const detail = `"turnSeconds" must be at least ${MIN_TOURNAMENT_SECONDS} in a tournament, since a game takes a moment to reach its players.`;
    return refuse("invalid_rules", detail, "rules");
  }
  return accept({ name, format, preset, rules, games, atOnce, lateEntry, levels });
}
