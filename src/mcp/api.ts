// The tools' calls to the API. They go through the client's typed transport, which in the Worker has a `fetch` that stays inside.
import { call, type RouteCall } from "../client/transport/call.ts";
import { BattleshipError } from "../client/transport/error.ts";
import { backOff } from "../client/transport/retry.ts";
import { type ClientOptions, newIdempotencyKey } from "../client/transport/transport.ts";
import type { RatingChange } from "../competition/game-result.ts";
import { outcomeOf } from "../domain/game/outcome.ts";
import type { GameView } from "../domain/game/view.ts";
import type { Routes } from "../protocol/routes/index.ts";
import type { ReplyOf } from "../protocol/routes/route.ts";
import type { ReadReply } from "../protocol/wire/games.ts";

/** Whoever sent one MCP request, and their way to the API. */
export interface Caller extends ClientOptions {
  /** The address that `/v1` follows. */
  readonly url: string;
  /** A player's key, the server's create key, or neither. */
  readonly bearer: string | undefined;
  /** The operator's limit on a long poll. */
  readonly maxWaitSeconds: number;
}

/** A rated game is counted a moment after it ends, so the results are read a few times until they have it. */
const RATING_READS = 8;
const RATING_PAUSE_SECONDS = 0.1;

/** Calls a route. The idempotency key lets the Worker repeat a call to an object that was restarting. */
export function callApi<Name extends keyof Routes>(
  caller: Caller,
  route: Name,
  input: RouteCall<Name>,
): Promise<ReplyOf<Routes[Name]>> {
  return call(caller, route, { idempotencyKey: newIdempotencyKey(), ...input });
}

/** A refusal of a tool's own, for arguments that no route would see. */
export function refusal(detail: string): BattleshipError {
  return new BattleshipError({ code: "invalid_request", detail });
}

export function formatSeat(id: string, token: string): string {
  return `${id}.${token}`;
}

/** One seat of one game, which the agent names with each call since the server keeps no session. */
export class Seat {
  readonly #caller: Caller;
  readonly #id: string;
  readonly #token: string;

  /** `given` is what `formatSeat` wrote, perhaps with the label that stood before it. */
  constructor(caller: Caller, given: unknown) {
    const match = typeof given === "string" ? /^\s*(?:seat:\s*)?(\w+)\.([\w-]+)\s*$/i.exec(given) : null;
    if (!match)
      throw refusal('"seat" must be the whole ID.TOKEN from the first line that new_game or join_game answered with.');
    this.#caller = caller;
    this.#id = match[1];
    this.#token = match[2];
  }

  call<Name extends keyof Routes>(route: Name, input?: RouteCall<Name>): Promise<ReplyOf<Routes[Name]>> {
    return callApi(this.#caller, route, { ...input, params: [this.#id], token: this.#token });
  }

  /** The game and all its events. */
  read(): Promise<ReadReply> {
    return this.call("GET /games/{id}", { query: { after: 0 } });
  }

  /** Offers or accepts a rematch, and gives the seat in it. All but the fleet is as it was, so the rest is not read. */
  async rematch({ fleet }: { readonly fleet?: unknown }): Promise<string> {
    const { game } = await this.call("POST /games/{id}/rematch", { body: { fleet, again: true } });
    return formatSeat(game.id, this.#token);
  }

  /** What a rated game that has ended did to this seat's rating, if that is known within two seconds or so. */
  async ratingChange(game: GameView): Promise<RatingChange | undefined> {
    const you = game.you ?? 0;
    const handle = game.seats[you]?.player;
    if (!game.rated || !handle || (outcomeOf(game)?.kind ?? "none") === "none") return undefined;
    for (let reads = 0; reads < RATING_READS; reads++) {
      const page = await callApi(this.#caller, "GET /players/{handle}/results", { params: [handle] }).catch(() => {});
      const result = page?.results.find((each) => each.game === game.id);
      if (result) return result.seats[you].rating ?? undefined;
      await backOff(0, RATING_PAUSE_SECONDS);
    }
    return undefined;
  }

  /** The game and all its events, once it is this seat's turn or the game is over, or else when the time is up. */
  async waitForTurn(seconds: number): Promise<ReadReply> {
    const end = Date.now() + Math.min(seconds, this.#caller.maxWaitSeconds) * 1000;
    let { game, events } = await this.read();
    while (game.status !== "finished" && game.turn !== game.you) {
      const wait = (end - Date.now()) / 1000;
      if (wait <= 0) break;
      const next = await this.call("GET /games/{id}", { query: { after: game.version, wait }, wait });
      game = next.game;
      if (next.events.length === 0) break;
      events = [...events, ...next.events];
    }
    return { game, events };
  }
}
