// What a game tells other objects: its players, their ladder, its tournament or its puzzle, the hall, and the directory.
import { type GameResult, resultOf } from "../../competition/game-result.ts";
import { handleId } from "../../competition/handles.ts";
import type { RatedPreset } from "../../competition/level-ratings.ts";
import { isToAct, seatAt, shotsFired } from "../../domain/game/game.ts";
import { outcomeOf } from "../../domain/game/outcome.ts";
import { mapSeats, otherSeat, type Pair, SEATS, type SeatIndex } from "../../domain/game/seat.ts";
import { formatTime } from "../../domain/time.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { TurnNotice } from "../../protocol/wire/push.ts";
import { callLadder, callPlayer, callPuzzle, callTournament } from "../calls.ts";
import type { GameEnd, GameEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { Rated } from "../ladder/rpc.ts";
import { callHall } from "../listing.ts";
import type { Listing } from "../lobby/rpc.ts";
import { type OutboxEntry, unlessGone } from "../shared/outbox.ts";
import type { History } from "./history.ts";
import type { Entry, PartlyTold } from "./log.ts";
import { noticeOf } from "./notices.ts";
import type { GameNews } from "./rpc.ts";

export const TOURNAMENT_RECEIVER = "tournament";

export function playerReceiver(handle: string): string {
  return `player ${handleId(handle)}`;
}

/** An object that is to be told how the game stands. */
interface Receiver {
  readonly name: string;
  /** The number of the last piece of news that concerns it. */
  readonly latest: number;
  send(): Promise<CallResult<unknown>> | CallResult<unknown>;
}

/**
 * Gives a room's outbox one entry for each receiver. Rows are billed, so acknowledgements are kept in memory, and
 * written as one row once every receiver has answered or one has failed. After a crash, some are told again.
 */
export class News {
  readonly #env: Env;
  readonly #id: string;
  readonly #history: History;
  readonly #store: (progress: Pick<Entry, "told" | "partlyTold">) => void | Promise<void>;
  #progress: PartlyTold;

  constructor(
    env: Env,
    id: string,
    history: History,
    store: (progress: Pick<Entry, "told" | "partlyTold">) => void | Promise<void>,
  ) {
    this.#env = env;
    this.#id = id;
    this.#history = history;
    this.#store = store;
    this.#progress = history.partlyTold;
  }

  entries(): OutboxEntry[] {
    const { newsCount, told, newsSince } = this.#history;
    if (told === newsCount) return [];
    return this.#waiting(this.#progress).map(({ name, latest, send }) => ({
      name,
      since: newsSince,
      revision: latest,
      send: async () => {
        const sent = await send();
        if (!sent.ok && this.#progress !== this.#history.partlyTold) await this.#store({ partlyTold: this.#progress });
        return sent;
      },
      acknowledge: () => this.#acknowledge(name, latest),
    }));
  }

  /** The directory is no receiver here: `BaseObject` tells it of every object, from an outbox that nothing waits for. */
  directoryEntry(): GameEntry {
    const { game, createdAt, deleted } = this.#history;
    const seats = mapSeats((index) => {
      const seat = game.seats[index];
      return seat && { name: seat.name, player: seat.player };
    });
    const { preset } = game.settings;
    return { kind: "game", id: this.#id, createdAt, preset, seats, hidden: deleted, end: this.#end() };
  }

  #end(): GameEnd | null {
    const { game, players, statusSince: finishedAt, rows } = this.#history;
    if (game.status !== "finished" || this.#behind(this.#ladder(), this.#progress).length > 0) return null;
    const shots = shotsFired(game, 0) + shotsFired(game, 1);
    const userIds = mapSeats((seat) => players[seat]?.userId ?? null);
    return { finishedAt, shots, rows, result: this.#result(), userIds };
  }

  async #acknowledge(name: string, latest: number): Promise<void> {
    const progress = { ...this.#progress, told: { ...this.#progress.told, [name]: latest } };
    if (this.#waiting(progress).length > 0) {
      this.#progress = progress;
      return;
    }
    await this.#store({ told: this.#history.newsCount, partlyTold: progress.ratings && progress });
  }

  /** The receivers who can be told something now. */
  #waiting(progress: PartlyTold): Receiver[] {
    // A rated result holds the changes of rating, so the players' news has to wait for the ladder's answer.
    const ladder = this.#behind(this.#ladder(), progress);
    const others = ladder.length > 0 ? ladder : [...this.#players(), ...this.#tournament(), ...this.#puzzle()];
    return this.#behind([...others, ...this.#hall()], progress);
  }

  #behind(receivers: readonly Receiver[], { told }: PartlyTold): Receiver[] {
    return receivers.filter(({ name, latest }) => latest > Math.max(this.#history.told, told[name] ?? 0));
  }

  #ladder(): Receiver[] {
    const { game, players, statusSince: finishedAt, statusNews: latest } = this.#history;
    const [{ settings }, outcome] = [game, outcomeOf(game)];
    if (!settings.rated || !outcome || outcome.kind === "none") return [];
    const winner = outcome.kind === "win" ? outcome.winner : "draw";
    // A rated game is always on a preset for two.
    const preset = settings.preset as RatedPreset;
    // In a rated game, a seat without a player is the computer's.
    const sides = mapSeats((seat) => {
      const player = players[seat];
      return player ? { handle: player.handle, bot: player.bot } : (settings.level ?? "medium");
    });
    const send = async (): Promise<CallResult<Pair<Rated | null>>> => {
      const rated = await callLadder(this.#env, preset, (ladder) =>
        ladder.rate({ id: this.#id, preset, finishedAt, sides, winner }),
      );
      if (rated.ok) this.#progress = { ...this.#progress, ratings: rated.value };
      return rated;
    };
    return [{ name: "ladder", latest, send }];
  }

  #players(): Receiver[] {
    const history = this.#history;
    return SEATS.flatMap((seat) => {
      const [handle, news] = [history.handleAt(seat), newsFor(history, this.#id, seat)];
      if (!handle || !news) return [];
      const send = (): Promise<CallResult<unknown>> => {
        const whole = { ...news, result: this.#result() ?? undefined, rating: this.#progress.ratings?.[seat]?.rating };
        return unlessGone(callPlayer(this.#env, handle, "repeatable", (player) => player.receiveNews(whole)));
      };
      return [{ name: playerReceiver(handle), latest: Math.max(history.statusNews, history.nudgeNews[seat]), send }];
    });
  }

  #tournament(): Receiver[] {
    const { game, deleted, statusNews: latest } = this.#history;
    const { tournament } = game.settings;
    if (!tournament || !(deleted || game.status === "finished")) return [];
    const send = (): Promise<CallResult<unknown>> =>
      unlessGone(callTournament(this.#env, tournament, (object) => object.receiveResult(this.#id, this.#result())));
    return [{ name: TOURNAMENT_RECEIVER, latest, send }];
  }

  #puzzle(): Receiver[] {
    const { game, players, statusSince: finishedAt, statusNews: latest } = this.#history;
    const { puzzle, preset } = game.settings;
    if (!puzzle || game.status !== "finished") return [];
    const player = players[0]?.handle ?? null;
    const result = { game: this.#id, player, shots: shotsFired(game, 0), won: game.winner === 0, finishedAt };
    const send = (): Promise<CallResult<unknown>> =>
      unlessGone(callPuzzle(this.#env, { ...puzzle, preset }, (object) => object.countGame(result)));
    return [{ name: "puzzle", latest, send }];
  }

  #hall(): Receiver[] {
    const history = this.#history;
    if (!history.game.settings.listed) return [];
    const send = (): Promise<CallResult<unknown>> =>
      callHall(this.#env, (hall) => hall.receiveListing(listingOf(history, this.#id)));
    return [{ name: "hall", latest: history.statusNews, send }];
  }

  #result(): GameResult | null {
    const changes = mapSeats((seat) => this.#progress.ratings?.[seat]?.change ?? null);
    return resultOf(this.#history.game, this.#id, this.#history.statusSince, changes);
  }
}

/** `undefined` for a seat that is no player's, and is not meant for one. */
export function newsFor(history: History, id: string, seat: SeatIndex): GameNews | undefined {
  const { game, players, createdAt, readableInvite, nudgedAt, deleted } = history;
  const { challenge, tournament, rated, opponent } = game.settings;
  if (!history.handleAt(seat)) return undefined;
  return {
    game: id,
    createdAt,
    status: deleted ? "finished" : game.status,
    seated: game.seats[seat] !== null,
    token: players[seat]?.token ?? null,
    invite: game.status === "waiting" ? readableInvite : null,
    challenged: seat === 0 ? challenge : null,
    inTournament: tournament !== null,
    rival: history.handleAt(otherSeat(seat)),
    ratedAgainstComputer: rated && opponent === "computer",
    nudgedAt: nudgedAt[seat],
    notice: deleted ? null : noticeFor(history, id, seat),
  };
}

function noticeFor(
  { game, offerSeen, nudgedAt, statusVersion }: History,
  id: string,
  seat: SeatIndex,
): TurnNotice | null {
  if (game.status === "waiting") return game.seats[seat] || offerSeen ? null : noticeOf(game, id, seat, "challenge");
  const isDue = nudgedAt[seat] >= statusVersion && (game.status === "finished" || isToAct(game, seat));
  return isDue ? noticeOf(game, id, seat) : null;
}

function listingOf({ game, players, readableInvite, createdAt, deleted }: History, id: string): Listing {
  const { preset, rules, rated } = game.settings;
  if (deleted || game.status === "finished") return { stage: "ended", game: { id } };
  if (game.status !== "waiting")
    return { stage: "playing", game: { id, preset, names: SEATS.map((seat) => seatAt(game, seat).name) } };
  const { name, player } = seatAt(game, 0);
  const host = { name, player, bot: players[0]?.bot ?? false };
  const invite = String(readableInvite);
  return { stage: "waiting", game: { id, invite, preset, rules, rated, ...host, createdAt: formatTime(createdAt) } };
}
