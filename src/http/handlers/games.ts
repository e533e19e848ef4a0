import { SEATS } from "../../domain/game/seat.ts";
import { accept, refuse } from "../../domain/result.ts";
import { type Call, callKeyHolder, callRoom, repeatWith } from "../../objects/calls.ts";
import type { GameRpc } from "../../objects/game/rpc.ts";
import { deviceFrom } from "../../objects/push-devices.ts";
import { requestSocket } from "../../objects/shared/socket-request.ts";
import { addressOf } from "../../platform/addresses.ts";
import type { Failure } from "../../protocol/problems.ts";
import type { GAME_ROUTES } from "../../protocol/routes/games.ts";
import { playerKeyIn } from "../access.ts";
import { readThroughCache, thenForget } from "../edge-cache.ts";
import { type Handlers, type Input, socketRequest } from "../handler.ts";
import { readOrWait } from "../long-poll.ts";

type GameInput = Input<{ readonly id: string }>;

const TEXT = { "Content-Type": "text/plain; charset=utf-8", "X-Content-Type-Options": "nosniff" };
const SVG = { ...TEXT, "Content-Type": "image/svg+xml", "Content-Security-Policy": "default-src 'none'" };
const PNG = { ...TEXT, "Content-Type": "image/png" };
/** `Vary` keeps a cache from giving the spectators' board to a seat, who may see more. */
const CACHED_FOR_A_DAY = { "Cache-Control": "public, max-age=86400", Vary: "Authorization, Origin" };

export const gameHandlers: Handlers<typeof GAME_ROUTES> = {
  rematch: (input) =>
    thenForget(
      input,
      ask(input, (room) => room.rematch(input.token, input.body, addressOf(input.request))),
    ),

  deploy: (input) =>
    command(input, (room) => room.act(input.token, { type: "deploy", fleet: input.body.fleet }, input.idempotencyKey)),

  fire(input) {
    const { at, salvo } = input.body;
    return command(input, (room) => room.act(input.token, { type: "fire", at, salvo }, input.idempotencyKey));
  },

  say: (input) =>
    thenForget(
      input,
      command(input, (room) => room.act(input.token, { type: "say", ...input.body }, input.idempotencyKey)),
    ),

  concede: (input) => command(input, (room) => room.act(input.token, { type: "concede" }, input.idempotencyKey)),

  async cancel(input) {
    const key = playerKeyIn(input.env, input.token);
    if (!key) return ask(input, (room) => room.act(input.token, { type: "cancel" }));
    const me = await callKeyHolder(input.env, key, "repeatable", (player) => player.profile(key));
    return me.ok ? ask(input, (room) => room.decline(me.value.handle)) : me;
  },

  cheat: (input) => ask(input, (room) => room.act(input.token, { type: "cheat" })),

  hint: (input) => ask(input, (room) => room.hint(input.token)),

  readGame(input) {
    const { token, query } = input;
    if (token === undefined && query.after === 0 && !query.wait)
      return readThroughCache(input, "record", () => ask(input, (room) => room.readRecord()));
    return readOrWait(
      input,
      () => ask(input, (room) => room.read(token, query.after)),
      (wanted) => ask(input, (room) => requestSocket(room, wanted)),
    );
  },

  async readBoard(input) {
    const { token, query } = input;
    const seat = SEATS.find((index) => String(index) === input.params.seat);
    if (seat === undefined) return refuse("not_found", "A game has the boards 0 and 1.");
    const name = ["board", seat, query.style, query.labels, query.version].join("-");
    const board = await readThroughCache(input, name, () => ask(input, (room) => room.draw(token, seat, query)));
    if (!board.ok) return board;
    const type = query.style === "png" ? PNG : query.style === "svg" ? SVG : TEXT;
    const isFixedAndPublic = query.version !== undefined && token === undefined;
    return accept({ body: board.value, headers: isFixedAndPublic ? { ...type, ...CACHED_FOR_A_DAY } : type });
  },

  openSocket(input) {
    const { after, updates, presence } = input.query;
    const wanted = { ...socketRequest(input, after), lean: updates === "lean", presence };
    return ask(input, (room) => requestSocket(room, wanted));
  },

  putGameWebhook: (input) => command(input, (room) => room.putWebhook(input.token, input.body)),

  readGameWebhook: (input) => ask(input, (room) => room.readWebhook(input.token)),

  deleteGameWebhook: (input) => ask(input, (room) => room.deleteWebhook(input.token)),

  async putGamePush(input) {
    const device = await deviceFrom(input.env, input.request, input.body);
    return device.ok ? ask(input, (room) => room.setDevice(input.token, device.value)) : device;
  },

  deleteGamePush: (input) => ask(input, (room) => room.setDevice(input.token, null)),

  reviewGame: (input) =>
    readThroughCache(input, "review", async () => {
      const review = await ask(input, (room) => room.review(input.token));
      return review.ok ? accept({ content: review.value, isSettled: true }) : review;
    }),

  deleteGame: (input) =>
    thenForget(
      input,
      command(input, (room) => room.remove()),
    ),
};

/** For a call that does no harm when it arrives twice. */
function ask<T>({ env, params }: GameInput, call: Call<GameRpc, T>): Promise<T | Failure> | Failure {
  return callRoom(env, params.id, "repeatable", call);
}

/** For one that would count twice, unless it has an idempotency key. */
function command<T>(
  { env, params, idempotencyKey }: GameInput,
  call: Call<GameRpc, T>,
): Promise<T | Failure> | Failure {
  return callRoom(env, params.id, repeatWith(idempotencyKey), call);
}
