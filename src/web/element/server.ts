import { GameClient } from "../../client/game/game-client.ts";
import { createGame, joinGame, quickMatch } from "../../client/game/seating.ts";
import type {
  BattleshipError,
  CommandOptions,
  CreateRequest,
  GameView,
  JoinRequest,
  MatchRequest,
  Seated,
} from "../../client/index.ts";
import { call, type RouteCall } from "../../client/transport/call.ts";
import { type SavedSeat, saveSeat } from "./seat-storage.ts";
import { trouble } from "./trouble.ts";

/** How seats are taken. The server's own site passes a player's, so that the element never holds their key. */
export interface Seating {
  readonly handle?: string;
  create(request: CreateRequest): Promise<Seated>;
  match(request: MatchRequest): Promise<Seated>;
  join(id: string, request: JoinRequest, options: CommandOptions): Promise<Seated>;
}

/** The server that an element plays on. Parts reach it through this, and so need no copy of the client. */
export interface Server {
  readonly url: string;
  readonly seating: Seating;
  call<Name extends Parameters<typeof call>[1]>(route: Name, input?: RouteCall<Name>): ReturnType<typeof call<Name>>;
  game(id: string, token?: string): GameClient;
  /** Stores a seat that has just been taken, so that a reload cannot lose it. */
  keep(seated: Seated, more: Partial<SavedSeat>): GameView;
}

export function serverAt(url: string, given?: Seating): Server {
  // It gives up soon, because a visitor with no game to look at should hear that the server is not there.
  const client = { url, retries: 1, timeoutSeconds: 4, maxRetrySeconds: 2 };
  const refused = (error: BattleshipError): never => {
    throw error.code === "unauthorized" ? trouble("error.createKey", {}, error.code) : error;
  };
  const seating: Seating = given ?? {
    create: (request) => createGame(client, undefined, request).catch(refused),
    match: (request) => quickMatch(client, undefined, request).catch(refused),
    join: (id, request, options) => joinGame(client, undefined, id, request, options),
  };
  return {
    url,
    seating,
    call: (route, input) => call(client, route, input),
    game: (id, token) => new GameClient(client, id, token),
    keep({ token, invite, game }, more) {
      saveSeat(url, game.id, { token, invite: invite ?? undefined, owner: seating.handle, at: Date.now(), ...more });
      return game;
    },
  };
}
