// The ways to a seat. With a player's key each goes through that player, and otherwise straight to the room or lobby.
import { accept, refuse } from "../domain/result.ts";
import { pairedSettings, resolveSettings } from "../domain/rules/settings.ts";
import {
  callKeyHolder,
  callLobby,
  callRoom,
  hasPlayers,
  NOT_CONFIGURED,
  newGameId,
  repeatWith,
} from "../objects/calls.ts";
import type { Env } from "../objects/env.ts";
import { hosting, hostReply, hostSecrets } from "../objects/new-game.ts";
import type { SeatOrder } from "../objects/player/rpc.ts";
import { randomFrom, secureRandom } from "../platform/secrets.ts";
import type { Failure } from "../protocol/problems.ts";
import type { SeatRequest } from "../protocol/requests.ts";
import type { SEAT_ROUTES } from "../protocol/routes/games.ts";
import { playerKeyIn } from "./access.ts";
import { created, type Handlers, type Input } from "./handler.ts";
import { regionOf } from "./region.ts";

export const seatHandlers: Handlers<typeof SEAT_ROUTES> = {
  async createGame(input) {
    const { env, body } = input;
    const { challenge = null, opponent = challenge ? "human" : undefined, rated } = body;
    const key = playerKeyIn(env, input.token);
    if (!key && (rated || challenge)) return needsPlayer(env, rated ? "A rated game" : "A challenge");
    if (challenge && opponent !== "human")
      return refuse("invalid_request", `"challenge" is for a human, but the opponent is "${opponent}".`, "challenge");
    const resolved = resolveSettings({ ...body, opponent }, randomFrom(body.seed?.toString() ?? null, "first"));
    if (!resolved.ok) return resolved;
    const settings = { ...resolved.value, challenge };

    if (key) {
      const order = { ...orderOf(input), settings, drawn: rated || body.first === "random" };
      const seat = await callKeyHolder(env, key, repeatWith(input.key), (player) => player.create(key, order));
      return seat.ok ? created(input, `/games/${seat.value.id}`, accept(seat.value.body)) : seat;
    }
    const [id, secrets] = [newGameId(env), hostSecrets(settings)];
    const opened = await callRoom(env, id, "repeatable", (room) => room.open(...hosting(settings, body, secrets)));
    return created(input, `/games/${id}`, hostReply(secrets, opened));
  },

  async joinGame(input) {
    const { env, params, body } = input;
    const [key, order, repeat] = [playerKeyIn(env, input.token), orderOf(input), repeatWith(input.key)];
    const seat = await (key
      ? callKeyHolder(env, key, repeat, (player) => player.join(key, params.id, body.invite, order))
      : callRoom(env, params.id, repeat, (room) => room.join(body.invite, order.sitter, input.key)));
    return created(input, `/games/${params.id}`, seat);
  },

  async quickMatch(input) {
    const { env, body } = input;
    const { pool = "" } = body;
    const [key, order, repeat] = [playerKeyIn(env, input.token), orderOf(input), repeatWith(input.key)];
    if (!key && body.rated) return needsPlayer(env, "A rated game");
    const settings = pairedSettings(body, secureRandom);
    if (!settings.ok) return settings;
    const seat = await (key
      ? callKeyHolder(env, key, repeat, (player) => player.match(key, settings.value, pool, order))
      : callLobby(env, settings.value, pool, repeat, (lobby) =>
          lobby.match(settings.value, order.sitter, input.key, { near: order.near }),
        ));
    return seat.ok ? created(input, `/games/${seat.value.id}`, accept(seat.value.body)) : seat;
  },
};

function orderOf({ body: { name, fleet }, key, request }: Input<unknown, unknown, SeatRequest>): SeatOrder {
  return { sitter: { name, fleet }, retryKey: key, near: regionOf(request) };
}

function needsPlayer(env: Env, what: string): Failure {
  return hasPlayers(env)
    ? refuse("unauthorized", `${what} needs a player's key, as Authorization: Bearer bsp_….`)
    : NOT_CONFIGURED;
}
