import type { TournamentCommand } from "../../competition/tournaments/commands.ts";
import { tournamentSettings } from "../../competition/tournaments/settings.ts";
import { accept } from "../../domain/result.ts";
import { callTournament, repeatWith } from "../../objects/calls.ts";
import { withinDailyGames } from "../../objects/daily-games.ts";
import type { Body } from "../../objects/game/rpc.ts";
import { requestSocket, type SocketRequest } from "../../objects/shared/socket-request.ts";
import { addressOf } from "../../platform/addresses.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { TOURNAMENT_ROUTES } from "../../protocol/routes/tournaments.ts";
import type { TournamentReply } from "../../protocol/wire/tournaments.ts";
import { created, type Handlers, type Input, socketRequest } from "../handler.ts";
import { readOrWait } from "../long-poll.ts";
import { asPlayer } from "./players.ts";

export const tournamentHandlers: Handlers<typeof TOURNAMENT_ROUTES> = {
  async createTournament(input) {
    const settings = tournamentSettings(input.body);
    if (!settings.ok) return settings;
    const made = await asPlayer(
      input,
      (player, key) => player.organize(key, settings.value, input.idempotencyKey),
      repeatWith(input.idempotencyKey),
    );
    return made.ok ? created(input, `/tournaments/${made.value.id}`, accept(made.value.body)) : made;
  },

  joinTournament: (input) =>
    countingGames(input, { type: "join" }, () =>
      asPlayer(input, (player, key) => player.enter(key, input.params.id.toLowerCase(), input.body.invite)),
    ),

  leaveTournament: (input) => command(input, { type: "leave", player: input.body.player }),

  startTournament: (input) => countingGames(input, { type: "start" }, () => command(input, { type: "start" })),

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

/** A start counts all of a tournament's games against the organizer's address, and a late entry counts its own. */
async function countingGames(
  input: Input<{ readonly id: string }>,
  asked: TournamentCommand,
  work: () => Awaited<Body<TournamentReply>> | Body<TournamentReply>,
): Body<TournamentReply> {
  const { env, params } = input;
  const address = addressOf(input.request);
  if (address === null) return work();
  const me = await asPlayer(input, (player, key) => player.profile(key));
  if (!me.ok) return me;
  const { handle } = me.value;
  const games = await callTournament(env, params.id, (object) => object.gamesAddedBy(handle, asked));
  if (!games.ok) return games;
  const retry = `${asked.type} ${params.id} ${handle}`;
  return games.value > 0 ? withinDailyGames(env, { address, games: games.value, retry }, work) : work();
}
