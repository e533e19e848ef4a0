import { accept, refuse } from "../domain/result.ts";
import { SEATS } from "../domain/seat.ts";
import { pairedSettings, resolveSettings } from "../domain/settings.ts";
import { type Call, callObject, callRoom, methodsOf, newGameId, type Repeat } from "../objects/calls.ts";
import type { GameRpc } from "../objects/game/rpc.ts";
import { type LobbyRpc, lobbyName } from "../objects/lobby/rpc.ts";
import { hostSecrets, openAsHost } from "../objects/new-game.ts";
import { requestSocket } from "../objects/socket-request.ts";
import { randomFrom, secureRandom } from "../platform/secrets.ts";
import type { Failure } from "../protocol/problems.ts";
import type { GAME_ROUTES } from "../protocol/routes/games.ts";
import { created, type Handlers, type Input, secondsToWait, socketRequest } from "./handler.ts";
import { regionOf } from "./region.ts";

type GameInput = Input<{ readonly id: string }>;

const TEXT = { "Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff" };
const SVG = { ...TEXT, "Content-Type": "image/svg+xml", "Content-Security-Policy": "default-src 'none'" };

export const gameHandlers: Handlers<typeof GAME_ROUTES> = {
  async createGame(input) {
    const { env, body } = input;
    const settings = resolveSettings(body, randomFrom(body.seed?.toString() ?? null, "first"));
    if (!settings.ok) return settings;
    const [id, secrets, sitter] = [newGameId(env), hostSecrets(settings.value), { name: body.name, fleet: body.fleet }];
    const seat = await callRoom(env, id, "repeatable", (room) => openAsHost(room, settings.value, sitter, secrets));
    return created(input, `/games/${id}`, seat);
  },

  async joinGame(input) {
    const { invite, ...sitter } = input.body;
    const seat = await command(input, (room) => room.join(invite, sitter, input.key));
    return created(input, `/games/${input.params.id}`, seat);
  },

  async quickMatch(input) {
    const { env, key, request } = input;
    const { pool = "", name, fleet, ...wanted } = input.body;
    const settings = pairedSettings(wanted, secureRandom);
    if (!settings.ok) return settings;
    const seat = await callObject(repeatWith(key), { during: "pairing" }, () => {
      const lobby = methodsOf<LobbyRpc>(env.LOBBIES.getByName(lobbyName(settings.value, pool)));
      return lobby.match(settings.value, { name, fleet }, key, { near: regionOf(request) });
    });
    return seat.ok ? created(input, `/games/${seat.value.id}`, accept(seat.value.body)) : seat;
  },

  rematch: (input) => ask(input, (room) => room.rematch(input.token, input.body.fleet)),

  deploy: (input) =>
    command(input, (room) => room.act(input.token, { type: "deploy", fleet: input.body.fleet }, input.key)),

  fire(input) {
    const { at, salvo } = input.body;
    return command(input, (room) => room.act(input.token, { type: "fire", at, salvo }, input.key));
  },

  concede: (input) => command(input, (room) => room.act(input.token, { type: "concede" }, input.key)),

  cancel: (input) => ask(input, (room) => room.act(input.token, { type: "cancel" })),

  cheat: (input) => ask(input, (room) => room.act(input.token, { type: "cheat" })),

  hint: (input) => ask(input, (room) => room.hint(input.token)),

  readGame: (input) => ask(input, (room) => room.read(input.token, input.query.after, secondsToWait(input))),

  async readBoard(input) {
    const { style } = input.query;
    const seat = SEATS.find((index) => String(index) === input.params.seat);
    if (seat === undefined) return refuse("not_found", "A game has the boards 0 and 1.");
    const board = await ask(input, (room) => room.board(input.token, seat, style));
    return board.ok ? accept({ body: board.value, headers: style === "svg" ? SVG : TEXT }) : board;
  },

  openSocket: (input) => ask(input, (room) => requestSocket(room, socketRequest(input, input.query.after))),

  reviewGame: (input) => ask(input, (room) => room.review(input.token)),

  deleteGame: (input) => command(input, (room) => room.remove()),
};

/** For a call that does no harm when it arrives twice. */
function ask<T>({ env, params }: GameInput, call: Call<GameRpc, T>): Promise<T | Failure> | Failure {
  return callRoom(env, params.id, "repeatable", call);
}

/** For one that would count twice, unless it has an idempotency key. */
function command<T>({ env, params, key }: GameInput, call: Call<GameRpc, T>): Promise<T | Failure> | Failure {
  return callRoom(env, params.id, repeatWith(key), call);
}

function repeatWith(key: string | undefined): Repeat {
  return key === undefined ? "once" : "repeatable";
}
