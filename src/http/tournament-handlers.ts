import { MIN_TOURNAMENT_SECONDS, type TournamentCommand } from "../competition/tournament.ts";
import { accept, refuse } from "../domain/result.ts";
import { LEVELS } from "../domain/rules/rules.ts";
import { pairedSettings } from "../domain/rules/settings.ts";
import { callTournament, repeatWith } from "../objects/calls.ts";
import type { Body } from "../objects/game/rpc.ts";
import { requestSocket, type SocketRequest } from "../objects/shared/socket-request.ts";
import type { CallResult } from "../protocol/problems.ts";
import type { TOURNAMENT_ROUTES } from "../protocol/routes/tournaments.ts";
import type { TournamentReply } from "../protocol/tournament-wire.ts";
import { created, type Handlers, type Input, socketRequest } from "./handler.ts";
import { readOrWait } from "./long-poll.ts";
import { asPlayer } from "./player-handlers.ts";

export const tournamentHandlers: Handlers<typeof TOURNAMENT_ROUTES> = {
  async createTournament(input) {
    const { name, games = 10, atOnce = 1, levels = [] } = input.body;
    const game = pairedSettings(input.body);
    if (!game.ok) return game;
    const { preset, rules } = game.value;
    if ((rules.turnSeconds ?? 0) < MIN_TOURNAMENT_SECONDS) {
      const detail = `"turnSeconds" must be at least ${MIN_TOURNAMENT_SECONDS} in a tournament, since a game takes a moment to reach its players.`;
      return refuse("invalid_rules", detail, "rules");
    }
    const settings = { name, preset, rules, games, atOnce, levels: LEVELS.filter((level) => levels.includes(level)) };
    const made = await asPlayer(
      input,
      (player, key) => player.organize(key, settings, input.idempotencyKey),
      repeatWith(input.idempotencyKey),
    );
    return made.ok ? created(input, `/tournaments/${made.value.id}`, accept(made.value.body)) : made;
  },

  joinTournament: (input) =>
    asPlayer(input, (player, key) => player.enter(key, input.params.id.toLowerCase(), input.body.invite)),

  leaveTournament: (input) => command(input, { type: "leave", player: input.body.player }),

  startTournament: (input) => command(input, { type: "start" }),

  stopTournament: (input) => command(input, { type: "stop" }),

  readTournament: (input) =>
    readOrWait(
      input,
      () => callTournament(input.env, input.params.id, (object) => object.read()),
      (wanted) => listenTo(input, wanted),
    ),

  openTournamentSocket: (input) => listenTo(input, socketRequest(input)),

  listTournamentResults: ({ env, params, query }) =>
    callTournament(env, params.id, (object) => object.results(query.player, query)),

  listMyTournaments: (input) => asPlayer(input, (player, key) => player.tournaments(key)),

  deleteTournament: ({ env, params }) => callTournament(env, params.id, (object) => object.remove()),
};

/** A tournament is public, so it is not sent the caller's key. */
async function listenTo(
  { env, params }: Input<{ readonly id: string }>,
  wanted: SocketRequest,
): Promise<CallResult<Response>> {
  return callTournament(env, params.id, (object) => requestSocket(object, { ...wanted, token: undefined }));
}

async function command(input: Input<{ readonly id: string }>, asked: TournamentCommand): Body<TournamentReply> {
  const me = await asPlayer(input, (player, key) => player.profile(key));
  return me.ok ? callTournament(input.env, input.params.id, (object) => object.command(me.value.handle, asked)) : me;
}
