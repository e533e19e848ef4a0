// The ways to a seat. With a player's key each goes through that player, and otherwise straight to the room or lobby.
import { puzzleSettings } from "../competition/puzzle-settings.ts";
import { accept, refuse } from "../domain/result.ts";
import { draftSettings, pairedSettings, type Settings } from "../domain/rules/settings.ts";
import {
  callKeyHolder,
  callLobby,
  callRoom,
  hasPlayers,
  hasPuzzles,
  NO_PUZZLES,
  NOT_CONFIGURED,
  newGameId,
  repeatWith,
} from "../objects/calls.ts";
import type { Env } from "../objects/env.ts";
import { hosting, hostReply, hostSecrets, lookUpRival, puzzleOf, withPuzzleFleet } from "../objects/new-game.ts";
import type { CreateOrder, SeatOrder } from "../objects/player/rpc.ts";
import { randomFrom, secureRandom } from "../platform/secrets.ts";
import type { CallResult, Failure } from "../protocol/problems.ts";
import type { SeatChoice } from "../protocol/requests.ts";
import type { SEAT_ROUTES } from "../protocol/routes/games.ts";
import type { BodyOf } from "../protocol/routes/route.ts";
import { playerKeyIn } from "./access.ts";
import { created, type Handlers, type Input } from "./handler.ts";
import { regionOf } from "./region.ts";

export const seatHandlers: Handlers<typeof SEAT_ROUTES> = {
  async createGame(input) {
    const { env, body } = input;
    const key = playerKeyIn(env, input.token);
    const resolved = settingsOf(env, body, key !== undefined);
    if (!resolved.ok) return resolved;
    const settings = resolved.value;
    const puzzle = puzzleOf(settings);

    if (key) {
      const rival = settings.challenge === null ? accept(null) : await lookUpRival(env, settings.challenge);
      const order: CreateOrder = {
        ...orderOf(input),
        settings,
        drawn: body.rated || body.first === "random",
        isForToday: body.day === undefined,
        rival,
      };
      const seat = await callKeyHolder(env, key, puzzle ? "repeatable" : repeatWith(input.idempotencyKey), (player) =>
        player.create(key, order),
      );
      return seat.ok ? created(input, `/games/${seat.value.id}`, accept(seat.value.body)) : seat;
    }
    const request = puzzle ? await withPuzzleFleet(env, puzzle, body) : accept(body);
    if (!request.ok) return request;
    const [id, secrets] = [newGameId(env), hostSecrets(settings)];
    const opened = await callRoom(env, id, "repeatable", (room) =>
      room.open(...hosting(settings, request.value, secrets)),
    );
    return created(input, `/games/${id}`, hostReply(secrets, opened));
  },

  async joinGame(input) {
    const { env, params, body } = input;
    const [key, order, repeat] = [playerKeyIn(env, input.token), orderOf(input), repeatWith(input.idempotencyKey)];
    const seat = await (key
      ? callKeyHolder(env, key, repeat, (player) => player.join(key, params.id, body.invite, order))
      : callRoom(env, params.id, repeat, (room) => room.join(body.invite, order.seatChoice, input.idempotencyKey)));
    return created(input, `/games/${params.id}`, seat);
  },

  async quickMatch(input) {
    const { env, body } = input;
    const { pool = "" } = body;
    const [key, order, repeat] = [playerKeyIn(env, input.token), orderOf(input), repeatWith(input.idempotencyKey)];
    if (!key && body.rated) return needsPlayer(env, "A rated game");
    const settings = pairedSettings(body, secureRandom, draftSettings);
    if (!settings.ok) return settings;
    const seat = await (key
      ? callKeyHolder(env, key, repeat, (player) => player.match(key, settings.value, pool, order))
      : callLobby(env, settings.value, pool, repeat, (lobby) =>
          lobby.match(settings.value, order.seatChoice, input.idempotencyKey, { near: order.near }),
        ));
    return seat.ok ? created(input, `/games/${seat.value.id}`, accept(seat.value.body)) : seat;
  },
};

/** Whether the fleet fits the board is left to the room, which has the time for that search. */
function settingsOf(
  env: Env,
  body: BodyOf<(typeof SEAT_ROUTES)["POST /games"]>,
  hasKey: boolean,
): CallResult<Settings> {
  if (body.puzzle !== undefined) return hasPuzzles(env) ? puzzleSettings(body.puzzle, body, Date.now()) : NO_PUZZLES;
  if (body.day !== undefined) return refuse("invalid_request", `"day" is a puzzle's, so name the "puzzle" too.`, "day");
  const { challenge = null, listed, opponent = challenge || listed ? "human" : undefined, rated } = body;
  if (challenge && listed)
    return refuse("invalid_request", `"listed" lets anyone join, and "challenge" only one player. Give one.`, "listed");
  if (!hasKey && (rated || challenge)) return needsPlayer(env, rated ? "A rated game" : "A challenge");
  if (challenge && opponent !== "human")
    return refuse("invalid_request", `"challenge" is for a human, but the opponent is "${opponent}".`, "challenge");
  const resolved = draftSettings({ ...body, opponent }, randomFrom(body.seed?.toString() ?? null, "first"));
  return resolved.ok ? accept({ ...resolved.value, challenge }) : resolved;
}

function orderOf({ body: { name, fleet }, idempotencyKey, request }: Input<unknown, unknown, SeatChoice>): SeatOrder {
  return { seatChoice: { name, fleet }, idempotencyKey, near: regionOf(request) };
}

function needsPlayer(env: Env, what: string): Failure {
  return hasPlayers(env)
    ? refuse("unauthorized", `${what} needs a player's key, as Authorization: Bearer bsp_….`)
    : NOT_CONFIGURED;
}
