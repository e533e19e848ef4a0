import { handleInKey, sameHandle } from "../../competition/handles.ts";
import { LEVEL_RATINGS, RATED_PRESETS } from "../../competition/level-ratings.ts";
import { matchName } from "../../domain/input/names.ts";
import { accept, refuse } from "../../domain/result.ts";
import { type Call, callKeyHolder, callLadder, callPlayer, type Repeat, repeatWith } from "../../objects/calls.ts";
import { lookUpRival } from "../../objects/new-game.ts";
import type { Authority, PlayerRpc } from "../../objects/player/rpc.ts";
import { deviceFrom } from "../../objects/push-devices.ts";
import { requestSocket } from "../../objects/shared/socket-request.ts";
import { type Json, toJson } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { PLAYER_ROUTES } from "../../protocol/routes/players.ts";
import type { PlayerReply, Profile } from "../../protocol/wire/players.ts";
import { isOperator } from "../access.ts";
import { created, type Handlers, type Input, socketRequest } from "../handler.ts";
import { readOrWait } from "../long-poll.ts";
import { puzzleIn } from "./puzzles.ts";
import { userHandlers } from "./users.ts";

export const playerHandlers: Handlers<typeof PLAYER_ROUTES> = {
  ...userHandlers,

  async register(input) {
    const { env, body, idempotencyKey } = input;
    const reply = await callPlayer(env, body.handle, repeatWith(idempotencyKey), (player) =>
      player.register(body, idempotencyKey),
    );
    return created(input, `/players/${body.handle}`, reply);
  },

  readPlayer: async ({ env, params }) =>
    playerReply(await callPlayer(env, params.handle, "repeatable", (player) => player.profile())),

  listResults: ({ env, params, query }) =>
    callPlayer(env, params.handle, "repeatable", (player) => player.results(undefined, query)),

  changeKey: (input) => withAuthority(input, (player, by) => player.changeKey(by)),

  deletePlayer: (input) => withAuthority(input, (player, by) => player.remove(by)),

  readMe: async (input) => playerReply(await asPlayer(input, (player, key) => player.profile(key))),

  listMyGames: (input) =>
    readOrWait(
      input,
      () => asPlayer(input, (player, key) => player.games(key)),
      (wanted) => asPlayer(input, (player) => requestSocket(player, wanted)),
    ),

  openMySocket: (input) => asPlayer(input, (player) => requestSocket(player, socketRequest(input))),

  setRunner: (input) => asPlayer(input, (player, key) => player.setRunner(key, input.body.runner)),

  putMyWebhook: (input) => asPlayer(input, (player, key) => player.putWebhook(key, input.body)),

  readMyWebhook: (input) => asPlayer(input, (player, key) => player.readWebhook(key)),

  deleteMyWebhook: (input) => asPlayer(input, (player, key) => player.deleteWebhook(key)),

  listMyResults: (input) => asPlayer(input, (player, key) => player.results(key, input.query)),

  listMyAttempts(input) {
    const puzzle = puzzleIn(input.params);
    return puzzle.ok ? asPlayer(input, (player, key) => player.attempts(key, puzzle.value)) : puzzle;
  },

  listBlocks: (input) => asPlayer(input, (player, key) => player.listBlocks(key)),

  async block(input) {
    const other = await lookUpRival(input.env, withoutAt(input.params.handle));
    if (!other.ok) return { ...other, field: undefined };
    return asPlayer(input, (player, key) => player.block(key, other.value));
  },

  unblock: (input) => asPlayer(input, (player, key) => player.unblock(key, withoutAt(input.params.handle))),

  async putMyPush(input) {
    const device = await deviceFrom(input.env, input.request, input.body);
    return device.ok ? asPlayer(input, (player, key) => player.setDevice(key, device.value)) : device;
  },

  deleteMyPush: (input) => asPlayer(input, (player, key) => player.setDevice(key, null)),

  exportMe: (input) => asPlayer(input, (player, key) => player.export(key)),

  async readLeaderboard({ env, params, query, token }) {
    const preset = matchName(params.preset, RATED_PRESETS);
    if (!preset) return refuse("not_found", `There are leaderboards for ${RATED_PRESETS.join(", ")}.`);
    const best = await callLadder(env, preset, (ladder) => ladder.best(query, isOperator(env, token)));
    return best.ok ? accept(toJson({ ...best.value, levels: LEVEL_RATINGS[preset] })) : best;
  },
};

/** Calls the player whose key the request has. */
export function asPlayer<T>(
  { env, token: key = "" }: Input,
  call: (player: Parameters<Call<PlayerRpc, T>>[0], key: string) => Promise<T>,
  repeat: Repeat = "repeatable",
): Promise<T | Failure> | Failure {
  return callKeyHolder(env, key, repeat, (player) => call(player, key));
}

/** For what only the player in the path, or the operator, may do. */
async function withAuthority<T>(
  input: Input<{ readonly handle: string }>,
  call: (player: PlayerRpc, by: Authority) => Promise<CallResult<T>>,
): Promise<CallResult<T>> {
  const { env, params, token = "" } = input;
  if (isOperator(env, token)) return callPlayer(env, params.handle, "once", (player) => call(player, "operator"));
  if (sameHandle(handleInKey(token), params.handle))
    return asPlayer(input, (player, key) => call(player, { key }), "once");
  const me = await asPlayer(input, (player, key) => player.profile(key));
  return me.ok ? refuse("not_allowed", "This key is another player's.") : me;
}

/** People write a handle with an @ before it. */
function withoutAt(handle: string): string {
  return handle.replace(/^@/, "");
}

function playerReply(profile: CallResult<Profile>): CallResult<Json<PlayerReply>> {
  return profile.ok ? accept(toJson({ player: profile.value })) : profile;
}
