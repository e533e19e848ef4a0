import type { GameResult } from "../../competition/game-result.ts";
import {
  decideTournament,
  entrantNumber,
  type TournamentCommand,
  type TournamentView,
} from "../../competition/tournament.ts";
import { accept, refuse } from "../../domain/result.ts";
import { guard } from "../../platform/errors.ts";
import { digest } from "../../platform/secrets.ts";
import { toJson } from "../../protocol/json.ts";
import type { ResultsReply, TournamentReply } from "../../protocol/player-wire.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Page } from "../../protocol/requests.ts";
import { NO_SUCH_TOURNAMENT } from "../calls.ts";
import type { Body } from "../game/rpc.ts";
import { SocketObject } from "../socket-object.ts";
import { answerSocketRequest, readSocketRequest } from "../socket-request.ts";
import { TOO_MANY_SPECTATORS } from "../sockets.ts";
import { hasTable } from "../stored-state.ts";
import { LiveTournament } from "./live-tournament.ts";
import { pageOfResults } from "./results.ts";
import type { NewTournament, Summary, TournamentRpc } from "./rpc.ts";
import type { StoredTournament } from "./state.ts";

/** The Durable Object that runs one tournament. It opens games and hears how they end, and no shot passes through it. */
export class Tournament extends SocketObject implements TournamentRpc {
  readonly #live = new LiveTournament(this.ctx, this.env);
  readonly #where = { tournament: this.ctx.id.toString() };

  open(start?: NewTournament): Promise<CallResult<TournamentView>> {
    return guard(this.#where, () => {
      const state = this.#live.current() ?? (start && this.#live.begin(start));
      return state ? accept(this.#live.view(state)) : NO_SUCH_TOURNAMENT;
    });
  }

  command(handle: string, command: TournamentCommand, invite = ""): Body<TournamentReply> {
    return this.#with((state) => {
      if (command.type === "join" && digest(invite) !== state.inviteHash)
        return refuse("bad_invite", "This invite is not for this tournament.");
      const decision = decideTournament(state.tournament, handle, command);
      if (!decision.ok) return decision;
      const isChange = decision.value !== state.tournament;
      const next = isChange ? this.#live.commit(state, ({ version }) => ({ ...decision.value, version })) : state;
      return accept(toJson({ tournament: this.#live.view(next) }));
    });
  }

  hear(game: string, result: GameResult | null): Promise<CallResult<null>> {
    return this.#with(() => {
      this.#live.count(game, result);
      return accept(null);
    });
  }

  read(after?: number, wait = 0): Body<TournamentReply> {
    return this.#with(async ({ tournament }) => {
      if (after !== undefined && wait > 0 && tournament.version <= after) {
        const news = this.#live.polls.wait(null, after, wait);
        if (!news) return TOO_MANY_SPECTATORS;
        await news;
      }
      return this.#with((state) => accept(toJson({ tournament: this.#live.view(state) })));
    });
  }

  results(player: string | undefined, page: Page): Body<ResultsReply> {
    return this.#with(() => accept(toJson(pageOfResults(this.ctx.storage.sql, player, page))));
  }

  summary(handle: string): Promise<CallResult<Summary>> {
    return this.#with(({ tournament }) =>
      accept({
        name: tournament.settings.name,
        status: tournament.status,
        entered: entrantNumber(tournament, handle) >= 0,
      }),
    );
  }

  /** It works even if the state cannot be read. */
  remove(): Promise<CallResult<null>> {
    return guard(this.#where, async () => {
      if (!hasTable(this.ctx.storage.sql, "state")) return NO_SUCH_TOURNAMENT;
      await this.#live.erase();
      return accept(null);
    });
  }

  override async fetch(request: Request): Promise<Response> {
    const wanted = readSocketRequest(request);
    return answerSocketRequest(
      await this.#with((state) => this.#live.sockets.accept(null, wanted, this.#live.message(state))),
    );
  }

  override alarm(): Promise<void> {
    return this.#live.alarm.ring(() => this.#live.ring());
  }

  #with<T>(work: (state: StoredTournament) => CallResult<T> | Promise<CallResult<T>>): Promise<CallResult<T>> {
    return guard(this.#where, () => {
      const state = this.#live.current();
      return state ? work(state) : NO_SUCH_TOURNAMENT;
    });
  }
}
