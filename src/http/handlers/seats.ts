// The ways to a seat. With a player's key each goes through that player, and otherwise straight to the room or lobby.
import { puzzleSettings } from "../../competition/puzzle-settings.ts";
import { accept, refuse } from "../../domain/result.ts";
import { draftSettings, pairedSettings, type Settings, waitToBeSeen } from "../../domain/rules/settings.ts";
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
} from "../../objects/calls.ts";
import { gamesCounted, withinDailyGames } from "../../objects/daily-games.ts";
import type { Env } from "../../objects/env.ts";
import type { Opened } from "../../objects/game/rpc.ts";
import { withPlaceInHall } from "../../objects/listing.ts";
import { hosting, hostReply, hostSecrets, lookUpRival, puzzleOf, withPuzzleFleet } from "../../objects/new-game.ts";
import type { CreateOrder, Made, SeatOrder } from "../../objects/player/rpc.ts";
import { addressOf } from "../../platform/addresses.ts";
import { randomFrom, secureRandom } from "../../platform/secrets.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";
import type { SeatChoice } from "../../protocol/requests.ts";
import type { SEAT_ROUTES } from "../../protocol/routes/games.ts";
import type { BodyOf } from "../../protocol/routes/route.ts";
import type { SeatReply } from "../../protocol/wire/games.ts";
import { playerKeyIn } from "../access.ts";
import { created, type Handlers, type Input, type WithHeaders } from "../handler.ts";
import { regionOf } from "../region.ts";

type CreateInput = Input<unknown, unknown, BodyOf<(typeof SEAT_ROUTES)["POST /games"]>>;
type NewSeat = CallResult<Made<SeatReply>>;

export const seatHandlers: Handlers<typeof SEAT_ROUTES> = {
  async createGame(input) {
    const key = playerKeyIn(input.env, input.token);
    const settings = settingsOf(input.env, input.body, key !== undefined);
    if (!settings.ok) return settings;
    return startGame(input, settings.value, () =>
      key ? createAsPlayer(input, settings.value, key) : createAnonymously(input, settings.value),
    );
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
    return startGame(input, settings.value, () =>
      key
        ? callKeyHolder(env, key, repeat, (player) => player.match(key, settings.value, pool, order))
        : callLobby(env, settings.value, pool, repeat, (lobby) =>
            lobby.match(settings.value, order.seatChoice, input.idempotencyKey, { near: order.near }),
          ),
    );
  },
};

/** Counts the game against the caller's address, and answers with the seat. */
async function startGame(
  input: Input,
  { rules }: Settings,
  takeSeat: () => Promise<NewSeat> | NewSeat,
): Promise<CallResult<WithHeaders<Json<SeatReply>>>> {
  const start = { address: addressOf(input.request), games: gamesCounted(rules), retry: input.retry };
  const seat = await withinDailyGames(input.env, start, takeSeat);
  return seat.ok ? created(input, `/games/${seat.value.id}`, accept(seat.value.body)) : seat;
}

async function createAsPlayer(input: CreateInput, settings: Settings, key: string): Promise<NewSeat> {
  const { env, body } = input;
  const order: CreateOrder = {
    ...orderOf(input),
    settings,
    drawn: body.rated || body.first === "random",
    isForToday: body.day === undefined,
    rival: settings.challenge === null ? accept(null) : await lookUpRival(env, settings.challenge),
  };
  const repeat = settings.puzzle ? "repeatable" : repeatWith(input.idempotencyKey);
  return callKeyHolder(env, key, repeat, (player) => player.create(key, order));
}

async function createAnonymously({ env, body, request }: CreateInput, settings: Settings): Promise<NewSeat> {
  const puzzle = puzzleOf(settings);
  const choice = puzzle ? await withPuzzleFleet(env, puzzle, body) : accept(body);
  if (!choice.ok) return choice;
  const [id, secrets] = [newGameId(env), hostSecrets(settings)];
  const open = async (): Promise<CallResult<Opened>> =>
    callRoom(env, id, "repeatable", (room) => room.open(...hosting(settings, choice.value, secrets)));
  const opened = await (settings.listed ? withPlaceInHall(env, { address: addressOf(request) }, id, open) : open());
  const reply = hostReply(secrets, opened);
  return reply.ok ? accept({ id, body: reply.value }) : reply;
}

/** Whether the fleet fits the board is left to the room, which has the time for that search. */
function settingsOf(env: Env, body: CreateInput["body"], hasKey: boolean): CallResult<Settings> {
  if (body.puzzle !== undefined) return hasPuzzles(env) ? puzzleSettings(body.puzzle, body, Date.now()) : NO_PUZZLES;
  if (body.day !== undefined) return refuse("invalid_request", `"day" is a puzzle's, so name the "puzzle" too.`, "day");
  const { challenge = null, listed, opponent = challenge ? "human" : undefined, rated } = body;
  if (challenge && listed)
    return refuse("invalid_request", `"listed" lets anyone join, and "challenge" only one player. Give one.`, "listed");
  if (!hasKey && (rated || challenge)) return needsPlayer(env, rated ? "A rated game" : "A challenge");
  if (challenge && opponent !== "human")
    return refuse("invalid_request", `"challenge" is for a human, but the opponent is "${opponent}".`, "challenge");
  const resolved = draftSettings({ ...body, opponent }, randomFrom(body.seed?.toString() ?? null, "first"));
  if (!resolved.ok || !challenge) return resolved;
  const waitSeconds = body.waitSeconds ?? (rated ? waitToBeSeen(resolved.value.rules) : null);
  return accept({ ...resolved.value, challenge, waitSeconds });
}

function orderOf({ body: { name, fleet }, idempotencyKey, request }: Input<unknown, unknown, SeatChoice>): SeatOrder {
  return { seatChoice: { name, fleet }, idempotencyKey, near: regionOf(request) };
}

function needsPlayer(env: Env, what: string): Failure {
  return hasPlayers(env)
    ? refuse("unauthorized", `${what} needs a player's key, as Authorization: Bearer bsp_….`)
    : NOT_CONFIGURED;
}
