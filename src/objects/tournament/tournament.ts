import { anonymized, type GameResult } from "../../competition/game-result.ts";
import { handleId, sameHandle } from "../../competition/handles.ts";
import { entrantNumber, isDeleted, type TournamentView } from "../../competition/tournament.ts";
import { decideTournament, type TournamentCommand } from "../../competition/tournaments/commands.ts";
import { gamesPromised } from "../../competition/tournaments/games.ts";
import { accept, refuse } from "../../domain/result.ts";
import { checkFleetFits } from "../../domain/rules/settings.ts";
import { digest, secureRandom } from "../../platform/secrets.ts";
import { toJson } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Page } from "../../protocol/requests.ts";
import type { ResultsReply } from "../../protocol/wire/players.ts";
import type { TournamentReply } from "../../protocol/wire/tournaments.ts";
import { callPlayer, NO_SUCH_TOURNAMENT } from "../calls.ts";
import { gamesCounted } from "../daily-games.ts";
import type { TournamentEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { Body } from "../game/rpc.ts";
import { BaseObject } from "../shared/base-object.ts";
import type { OutboxEntry } from "../shared/outbox.ts";
import type { SocketRequest } from "../shared/socket-request.ts";
import { pageOfResults } from "./results.ts";
import type { NewTournament, Summary, TournamentRpc } from "./rpc.ts";
import type { StoredTournament } from "./state.ts";
import { TournamentStore } from "./tournament-store.ts";

/** The Durable Object that runs one tournament. It opens games and hears how they end, and no shot passes through it. */
export class Tournament extends BaseObject implements TournamentRpc {
  readonly #store = new TournamentStore(this.context);

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "tournament");
  }

  open(start?: NewTournament): Promise<CallResult<TournamentView>> {
    return this.guard(() => {
      const misfit = start && checkFleetFits(start.settings.rules);
      if (misfit) return misfit;
      const state = this.#store.current() ?? (start && this.#store.begin(start));
      return state ? accept(this.#store.view(state)) : NO_SUCH_TOURNAMENT;
    });
  }

  async command(handle: string, command: TournamentCommand, invite = ""): Body<TournamentReply> {
    const ratings = command.type === "start" ? await this.#ratingsForSeeds(handle) : accept(new Map());
    if (!ratings.ok) return ratings;
    const draw = { ratings: ratings.value, random: secureRandom };
    return this.#forPlayer((state) => {
      if (command.type === "join" && digest(invite) !== state.inviteHash)
        return refuse("bad_invite", "This invite is not for this tournament.");
      const decision = decideTournament(state.tournament, handle, command, draw);
      if (!decision.ok) return decision;
      const isChange = decision.value !== state.tournament;
      const next = isChange ? this.#store.commit(state, ({ version }) => ({ ...decision.value, version })) : state;
      return accept(this.#store.reply(next));
    });
  }

  gamesAddedBy(handle: string, command: TournamentCommand): Promise<CallResult<number>> {
    return this.#with(({ tournament }) => {
      const next = decideTournament(tournament, handle, command, { ratings: new Map(), random: secureRandom });
      const added = next.ok ? gamesPromised(next.value) - gamesPromised(tournament) : 0;
      return accept(added * gamesCounted(tournament.settings.rules));
    });
  }

  receiveResult(game: string, result: GameResult | null): Promise<CallResult<null>> {
    return this.#with(() => {
      this.#store.count(game, result);
      return accept(null);
    });
  }

  read(): Body<TournamentReply> {
    return this.#with((state) => accept(this.#store.reply(state)));
  }

  results(player: string | undefined, page: Page): Body<ResultsReply> {
    return this.#with(({ tournament }) => {
      const { results, next } = pageOfResults(this.ctx.storage.sql, player, page);
      const shown = results.map((result) => anonymized(result, (handle) => isDeleted(tournament, handle)));
      return accept(toJson({ results: shown, next }));
    });
  }

  summary(handle: string): Promise<CallResult<Summary>> {
    return this.#forPlayer(({ tournament }) => {
      const { settings, status, entrants, barred } = tournament;
      const entrant = entrants[entrantNumber(tournament, handle)];
      const standing = { entered: entrant !== undefined, withdrawn: entrant?.withdrawn };
      return accept({ name: settings.name, status, ...standing, removed: barred.includes(handleId(handle)) });
    });
  }

  /** It works even if the state cannot be read. */
  remove(): Promise<CallResult<null>> {
    return this.guard(async () => {
      if (!this.#store.exists()) return NO_SUCH_TOURNAMENT;
      await this.#store.erase();
      return accept(null);
    });
  }

  protected override openSocket(wanted: SocketRequest): Promise<CallResult<Response>> {
    const { sockets, polls } = this.context;
    return this.#with((state) =>
      wanted.isPoll
        ? polls.accept(null, wanted, state.tournament.version, () => this.#store.reply(state))
        : sockets.accept(null, wanted, this.#store.message(state)),
    );
  }

  protected override outboxEntries(): OutboxEntry[] {
    return this.#store.outboxEntries();
  }

  protected override directoryEntry(): TournamentEntry | null {
    return this.#store.directoryEntry();
  }

  protected override restored(): void {
    this.#store.reopenGames();
  }

  protected override ring(): Promise<void> {
    return this.#store.ring();
  }

  /** The entrants' ratings by handle, if `by` is about to start a knockout. No player's object is the caller of a start. */
  #ratingsForSeeds(by: string): Promise<CallResult<Map<string, number>>> {
    return this.#with(async ({ tournament: { status, organizer, settings, entrants } }) => {
      const ratings = new Map<string, number>();
      if (status !== "open" || settings.format !== "knockout" || !sameHandle(organizer.handle, by))
        return accept(ratings);
      const handles = entrants.flatMap(({ player }) => player ?? []);
      const profiles = await Promise.all(
        handles.map((handle) => callPlayer(this.env, handle, "repeatable", (player) => player.profile())),
      );
      for (const [index, profile] of profiles.entries()) {
        if (!profile.ok && profile.code === "unavailable") return profile;
        const rating = profile.ok ? profile.value.ratings[settings.preset]?.rating : undefined;
        if (rating !== undefined) ratings.set(handles[index], rating);
      }
      return accept(ratings);
    });
  }

  #forPlayer<T>(work: (state: StoredTournament) => CallResult<T>): Promise<CallResult<T>> {
    return this.guard(() => this.#store.withoutCallingPlayers(() => this.#with(work)));
  }

  #with<T>(work: (state: StoredTournament) => CallResult<T> | Promise<CallResult<T>>): Promise<CallResult<T>> {
    return this.guard(() => {
      const state = this.#store.current();
      return state ? work(state) : NO_SUCH_TOURNAMENT;
    });
  }
}
