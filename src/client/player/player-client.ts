import { handleInKey } from "../../competition/handles.ts";
import type { FleetInput } from "../../domain/fleet/fleet.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { CreateRequest, GameReply, JoinRequest, MatchRequest } from "../../protocol/wire/games.ts";
import type {
  AttemptsReply,
  BlocksReply,
  KeyReply,
  MyGame,
  MyGamesReply,
  PlayerExport,
  PlayerReply,
  ResultsReply,
} from "../../protocol/wire/players.ts";
import type { PushRequest } from "../../protocol/wire/push.ts";
import type { NewTournamentReply, TournamentReplies, TournamentRequest } from "../../protocol/wire/tournaments.ts";
import { GameClient, type ReadOptions } from "../game/game-client.ts";
import type { Shooter } from "../game/play-game.ts";
import { createGame, joinGame, quickMatch, type Seated } from "../game/seating.ts";
import { type PageOptions, TournamentClient } from "../tournament-client.ts";
import { call } from "../transport/call.ts";
import type { ReconnectOptions } from "../transport/follow.ts";
import {
  type CallOptions,
  type ClientOptions,
  type CommandOptions,
  withIdempotencyKey,
} from "../transport/transport.ts";
import { WebhookClient } from "../webhook/webhook-client.ts";
import { followMyGames, isOffer, readMyGames } from "./my-games.ts";
import { type ListAccess, type PlayOptions, playAll } from "./play-all.ts";

/** One player, by their key. */
export class PlayerClient {
  readonly #client: ClientOptions;
  readonly #key: string;

  constructor(client: ClientOptions, key: string) {
    this.#client = client;
    this.#key = key.trim();
  }

  profile(options?: CallOptions): Promise<PlayerReply> {
    return call(this.#client, "GET /me", { ...options, token: this.#key });
  }

  create(body: CreateRequest = {}, options?: CommandOptions): Promise<Seated> {
    return createGame(this.#client, this.#key, body, options);
  }

  join(id: string, body: JoinRequest, options?: CommandOptions): Promise<Seated> {
    return joinGame(this.#client, this.#key, id, body, options);
  }

  match(body: MatchRequest = {}, options?: CommandOptions): Promise<Seated> {
    return quickMatch(this.#client, this.#key, body, options);
  }

  /** Your unfinished games, and the challenges and rematches that are offered to you. */
  games(options: ReadOptions = {}): Promise<MyGamesReply> {
    return readMyGames(this.#client, this.#key, options);
  }

  /**
   * The list of your games now, and again whenever it changes. It reconnects by itself, and throws if the key stops working.
   * @example for await (const { games } of me.follow()) show(games.filter(({ game }) => game.turn === game.you));
   */
  follow(options: ReconnectOptions = {}): AsyncGenerator<MyGamesReply, void> {
    return followMyGames(this.#client, this.#key, options);
  }

  /** Says that this program now plays for you, so that one which started earlier can stop. `runner` names this run. */
  async announce(runner: string, options?: CallOptions): Promise<void> {
    await call(this.#client, "PUT /me/runner", { ...options, token: this.#key, body: { runner } });
  }

  /** The program that last called `announce`, now and at each change of your list. It reconnects by itself. */
  async *runners(options: ReconnectOptions = {}): AsyncGenerator<string | null, void> {
    for await (const { runner } of followMyGames(this.#client, this.#key, options, () => true)) yield runner;
  }

  /** Your seat in a game of the list. A challenge or a rematch is accepted first, with `fleet`. */
  async sit({ token, invite, game }: MyGame, fleet?: FleetInput, options?: CallOptions): Promise<GameClient> {
    if (token === null) return (await this.join(game.id, { invite: String(invite), fleet }, options)).seat;
    if (isOffer(game)) await new GameClient(this.#client, String(game.previous), token).rematch(fleet, options);
    return new GameClient(this.#client, game.id, token);
  }

  /** Declines a challenge or a rematch, or withdraws your own. It never loses a game. */
  decline({ token, game }: MyGame, options?: CallOptions): Promise<GameReply> {
    return new GameClient(this.#client, game.id, token ?? this.#key).cancel(options);
  }

  /**
   * Plays all of your games with one function, as they come, until it is aborted or the key stops working.
   * @example await me.play(({ game, shots }) => chooseShots({ rules: game.rules, history: shots, level: "hard", count: game.shotsDue, random: Math.random }));
   */
  play(shoot: Shooter, options: PlayOptions = {}): Promise<void> {
    const follow: ListAccess["follow"] = (following, isKnown) =>
      followMyGames(this.#client, this.#key, following, isKnown);
    return playAll({ follow, sit: this.sit.bind(this), decline: this.decline.bind(this) }, shoot, options);
  }

  /** All of your results, newest first, each with its seat's token. */
  results({ signal, ...query }: PageOptions = {}): Promise<ResultsReply> {
    return call(this.#client, "GET /me/results", { token: this.#key, query, signal });
  }

  /** The days on which you played a puzzle, newest first, with your scores. */
  puzzles(name: string, preset: PresetName = "classic", options?: CallOptions): Promise<AttemptsReply> {
    return call(this.#client, "GET /me/puzzles/{name}/{preset}", {
      ...options,
      token: this.#key,
      params: [name, preset],
    });
  }

  /** Their challenges and offers no longer reach you, and they cannot join your listed games. They are not told. */
  async block(handle: string, options?: CallOptions): Promise<void> {
    await call(this.#client, "PUT /me/blocks/{handle}", { ...options, token: this.#key, params: [handle] });
  }

  async unblock(handle: string, options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /me/blocks/{handle}", { ...options, token: this.#key, params: [handle] });
  }

  blocks(options?: CallOptions): Promise<BlocksReply> {
    return call(this.#client, "GET /me/blocks", { ...options, token: this.#key });
  }

  /** Has turn notices for all your games sent to a browser, whose `PushSubscription` this is. */
  async subscribe(subscription: PushRequest, options?: CallOptions): Promise<void> {
    await call(this.#client, "PUT /me/push", { ...options, token: this.#key, body: subscription });
  }

  /** Stops turn notices on all your devices. */
  async unsubscribe(options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /me/push", { ...options, token: this.#key });
  }

  /** All that is stored of you, with no key, token or secret. */
  export(options?: CallOptions): Promise<PlayerExport> {
    return call(this.#client, "GET /me/export", { ...options, token: this.#key });
  }

  async createTournament(
    body: TournamentRequest,
    options?: CommandOptions,
  ): Promise<NewTournamentReply & { readonly client: TournamentClient }> {
    const reply = await call(this.#client, "POST /tournaments", {
      ...withIdempotencyKey(options),
      token: this.#key,
      body,
    });
    return { ...reply, client: this.tournament(reply.tournament.id) };
  }

  /** A tournament, in which this player can act. It makes no request. */
  tournament(id: string): TournamentClient {
    return new TournamentClient(this.#client, id, this.#key);
  }

  /** The tournaments that you run or have entered. */
  tournaments(options?: CallOptions): Promise<TournamentReplies["MyTournamentsReply"]> {
    return call(this.#client, "GET /me/tournaments", { ...options, token: this.#key });
  }

  /** The webhook that is called whenever your list of games changes. It makes no request. */
  webhook(): WebhookClient {
    return new WebhookClient(this.#client, { path: "/me/webhook", token: this.#key });
  }

  /** Makes a new key. This client's key keeps working until the new one is first used. */
  changeKey(options?: CallOptions): Promise<KeyReply> {
    return call(this.#client, "POST /players/{handle}/key", { ...options, ...this.#self() });
  }

  /** Deletes this player for good. The handle stays taken. */
  async delete(options?: CallOptions): Promise<void> {
    await call(this.#client, "DELETE /players/{handle}", { ...options, ...this.#self() });
  }

  /** A key holds its player's handle. If this one does not, the request is sent anyway, and the server refuses it. */
  #self(): { readonly params: readonly string[]; readonly token: string } {
    return { params: [handleInKey(this.#key) ?? "-"], token: this.#key };
  }
}
