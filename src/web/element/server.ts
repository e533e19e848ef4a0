import { GameClient } from "../../client/game/game-client.ts";
import { createGame, joinGame, quickMatch } from "../../client/game/seating.ts";
import type { CommandOptions, CreateRequest, GameView, JoinRequest, MatchRequest, Seated } from "../../client/index.ts";
import { call, type RouteCall } from "../../client/transport/call.ts";
import { type SavedSeat, saveSeat } from "./seat-storage.ts";

/** How seats are taken. The server's own site passes its own, so that the element never holds a player's key there. */
export interface Seating {
  /** The player whose seats they are. */
  readonly handle?: string;
  create(request: CreateRequest): Promise<Seated>;
  match(request: MatchRequest): Promise<Seated>;
  join(id: string, request: JoinRequest, options: CommandOptions): Promise<Seated>;
  /** The player's attempts at a daily puzzle, on any device. */
  puzzles?(name: string, preset: string): Promise<{ readonly attempts: readonly Attempt[] }>;
}

/** `shots` is the score, if the puzzle was solved before it closed. */
export interface Attempt {
  readonly day: string;
  readonly game: string;
  readonly shots: number | null;
}

/** The server that an element plays on. Parts reach it through this, and so need no copy of the client. */
export interface Server {
  /** Where in the browser's storage this server's seats are. */
  readonly shelf: string;
  readonly seating: Seating;
  seatingWith(playerKey?: string): Seating;
  call<Name extends Parameters<typeof call>[1]>(route: Name, input?: RouteCall<Name>): ReturnType<typeof call<Name>>;
  game(id: string, token?: string): GameClient;
  /** Stores a seat as soon as it has been taken, so that a reload cannot lose it. */
  keep(taking: Promise<Seated>, more: Partial<SavedSeat>): Promise<GameView>;
}

export function serverAt(url: string, shelf: string, given?: Seating): Server {
  // It gives up soon, because a visitor with no game to look at should hear that the server is not there.
  const client = { url, retries: 1, timeoutSeconds: 4, maxRetrySeconds: 2 };
  const seatingWith = (key?: string): Seating => ({
    create: (request) => createGame(client, key, request),
    match: (request) => quickMatch(client, key, request),
    join: (id, request, options) => joinGame(client, key, id, request, options),
  });
  const seating = given ?? seatingWith();
  return {
    shelf,
    seating,
    seatingWith,
    call: (route, input) => call(client, route, input),
    game: (id, token) => new GameClient(client, id, token),
    async keep(taking, more) {
      const { token, invite, game } = await taking;
      saveSeat(shelf, game.id, { token, invite: invite ?? undefined, owner: seating.handle, at: Date.now(), ...more });
      return game;
    },
  };
}
