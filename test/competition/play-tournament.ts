// Plays a tournament as its object does, with no server.
import { decideTournament, newTournament } from "../../src/competition/tournaments/commands.ts";
import { withNextGames, withResult } from "../../src/competition/tournaments/games.ts";
import { viewOfTournament } from "../../src/competition/tournaments/view.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import { accepted, times } from "../support/examples.ts";

let ids = 0;
/** The handle p0 has the best rating, p1 the next, and so on. */
const draw = { ratings: new Map(times(64, (index) => [`p${index}`, 2000 - index])), random: () => 0 };
/** As the tournament's object commits a change. */
export const commit = (before, change) =>
  withNextGames(change({ ...before, version: before.version + 1 }), () => `${ids++}`);
export const by = (before, handle, type, player) =>
  commit(before, (next) => accepted(decideTournament(next, handle, { type, player }, draw)));
export const end = (before, game, winner, reason = "sunk") =>
  commit(before, (next) => withResult(next, game, { winner, reason, seats: [{ shots: 40 }, { shots: 50 }] }));
export const open = (handles, settings) =>
  handles.reduce(
    (tournament, handle) => by(tournament, handle, "join"),
    newTournament(
      {
        name: "Cup",
        format: "round-robin",
        lateEntry: false,
        preset: "classic",
        rules: PRESETS.classic.rules,
        games: 2,
        atOnce: 1,
        levels: [],
        ...settings,
      },
      { handle: "org", name: "org" },
    ),
  );
export const running = (handles, settings) => by(open(handles, settings), "org", "start");
export const view = (tournament) => viewOfTournament(tournament, "id", () => true);
export const rowOf = (tournament, handle) => view(tournament).standings.find(({ name }) => name === handle);
export const codeOf = (tournament, handle, type, player) =>
  decideTournament(tournament, handle, { type, player }, draw).code;

export const handles = (count) => times(count, (index) => `p${index}`);
