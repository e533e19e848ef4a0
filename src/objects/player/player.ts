import type { TournamentSettings } from "../../competition/tournament.ts";
import { accept } from "../../domain/result.ts";
import type { Settings } from "../../domain/rules/settings.ts";
import { guard } from "../../platform/errors.ts";
import { toJson } from "../../protocol/json.ts";
import type { PlayerReplies, Profile, RegisterRequest } from "../../protocol/player-wire.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Page } from "../../protocol/requests.ts";
import type { SeatReply } from "../../protocol/wire.ts";
import { NO_SUCH_PLAYER } from "../calls.ts";
import type { Body, GameNews, NewGame, Opened, SeatTaker } from "../game/rpc.ts";
import { Queue } from "../queue.ts";
import { SocketObject } from "../socket-object.ts";
import { answerSocketRequest, readSocketRequest } from "../socket-request.ts";
import { createGame, joinGame, listGames, openRematch, quickMatch } from "./games.ts";
import { authenticate, changeKey, profileOf, register } from "./keys.ts";
import { gamesMessage, OWNER, PlayerStore } from "./player-store.ts";
import type { Authority, CreateOrder, Made, PlayerRpc, SeatOrder } from "./rpc.ts";
import type { PlayerState } from "./state.ts";
import { enter, listTournaments, organize } from "./tournaments.ts";

type Work<T> = (player: PlayerState) => CallResult<T> | Promise<CallResult<T>>;

/** The Durable Object that holds one handle: its key, its unfinished games and its results. No shot passes through it. */
export class Player extends SocketObject implements PlayerRpc {
  readonly #store = new PlayerStore(this.ctx, this.env);
  readonly #where = { player: this.ctx.id.name ?? "" };
  readonly #queue = new Queue();

  register(request: RegisterRequest, retryKey?: string): Body<PlayerReplies["RegisterReply"]> {
    return guard(this.#where, () => {
      const registered = register(this.#store, request, retryKey);
      return registered.ok ? accept(toJson(registered.value)) : registered;
    });
  }

  profile(key?: string): Promise<CallResult<Profile>> {
    return this.#as(key, (player) => accept(profileOf(player)));
  }

  changeKey(by: Authority): Body<PlayerReplies["KeyReply"]> {
    return this.#as(keyOf(by), (player) => accept(toJson({ key: changeKey(this.#store, player, by === "operator") })));
  }

  remove(by: Authority): Promise<CallResult<null>> {
    return this.#inTurn(keyOf(by), (player) => {
      this.#store.delete(player);
      return accept(null);
    });
  }

  results(key: string | undefined, page: Page): Body<PlayerReplies["ResultsReply"]> {
    return this.#as(key, () => accept(toJson(this.#store.results.page(key !== undefined, page))));
  }

  games(key: string, after?: number, wait = 0): Body<PlayerReplies["MyGamesReply"]> {
    return this.#as(key, async ({ list }) => {
      if (after !== undefined && wait > 0 && list.version <= after) await this.#store.polls.wait(OWNER, after, wait);
      // The key may have been retired during the wait.
      return this.#as(key, (player) => listGames(this.#store, player));
    });
  }

  setRunner(key: string, runner: string): Promise<CallResult<null>> {
    return this.#as(key, (player) => {
      const { list } = player;
      if (runner !== player.runner)
        this.#store.save({ ...player, runner, list: { ...list, version: list.version + 1 } });
      return accept(null);
    });
  }

  create(key: string, order: CreateOrder): Promise<CallResult<Made<SeatReply>>> {
    return this.#inTurn(key, (player) => createGame(this.#store, player, order));
  }

  join(key: string, game: string, invite: string, order: SeatOrder): Body<SeatReply> {
    return this.#inTurn(key, (player) => joinGame(this.#store, player, game, invite, order));
  }

  match(key: string, settings: Settings, pool: string, order: SeatOrder): Promise<CallResult<Made<SeatReply>>> {
    return this.#inTurn(key, (player) => quickMatch(this.#store, player, settings, pool, order));
  }

  rematch(game: string, claim: SeatTaker, start?: NewGame): Promise<CallResult<Opened>> {
    return guard(this.#where, () => openRematch(this.#store, game, claim, start));
  }

  hear(news: GameNews): Promise<CallResult<null>> {
    return guard(this.#where, () => {
      this.#store.hear(news);
      return accept(null);
    });
  }

  tournaments(key: string): Body<PlayerReplies["MyTournamentsReply"]> {
    return this.#inTurn(key, async (player) => {
      const listed = await listTournaments(this.#store, player);
      return listed.ok ? accept(toJson({ tournaments: listed.value })) : listed;
    });
  }

  organize(
    key: string,
    settings: TournamentSettings,
    retryKey?: string,
  ): Promise<CallResult<Made<PlayerReplies["NewTournamentReply"]>>> {
    return this.#inTurn(key, (player) => organize(this.#store, player, settings, retryKey));
  }

  enter(key: string, tournament: string, invite?: string): Body<PlayerReplies["TournamentReply"]> {
    return this.#inTurn(key, (player) => enter(this.#store, player, tournament, invite));
  }

  override async fetch(request: Request): Promise<Response> {
    const wanted = readSocketRequest(request);
    return answerSocketRequest(
      await this.#as(wanted.token ?? "", (player) => this.#store.sockets.accept(OWNER, wanted, gamesMessage(player))),
    );
  }

  override alarm(): Promise<void> {
    return this.#store.alarm.ring(() => this.#store.outbox.flush());
  }

  /** With a key, for its holder alone. Without one, for anyone, if the player exists. */
  #as<T>(key: string | undefined, work: Work<T>): Promise<CallResult<T>> {
    return guard(this.#where, () => {
      const { player } = this.#store;
      if (!player) void this.#store.outbox.flush();
      const found = key !== undefined ? authenticate(this.#store, key) : player ? accept(player) : NO_SUCH_PLAYER;
      return found.ok ? work(found.value) : found;
    });
  }

  #inTurn<T>(key: string | undefined, work: Work<T>): Promise<CallResult<T>> {
    return this.#queue.run(() => this.#as(key, work));
  }
}

function keyOf(by: Authority): string | undefined {
  return by === "operator" ? undefined : by.key;
}
