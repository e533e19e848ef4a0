import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { GameView, PlayerClient } from "../../client/node.ts";
import { sameHandle } from "../../competition/handles.ts";
import { coversGame, coversTournament, type Scope } from "./scope.ts";

/** Long enough for a game that is just being opened to reach the player's list. */
export const SETTLE_MS = 1000;

/**
 * The games and tournaments that are this bot's to play: those of its scope, less those of any bot that has started
 * since under the same handle. It gives up no more than that, so a second bot costs the player no game.
 */
export class Duties {
  readonly #me: PlayerClient;
  readonly #scope: Scope;
  readonly #later: Scope[] = [];

  constructor(me: PlayerClient, scope: Scope) {
    this.#me = me;
    this.#scope = scope;
  }

  /** A later bot has started, so this one is to ask for no game and accept none. */
  get isReplaced(): boolean {
    return this.#later.length > 0;
  }

  hasGame(game: GameView): boolean {
    return this.#has((scope) => coversGame(scope, game));
  }

  /** The ids of its unfinished tournaments. They include any that the player only organizes. */
  async tournaments(signal?: AbortSignal): Promise<string[]> {
    const { tournament, series } = this.#scope;
    if (series) return [];
    const all = tournament ? [{ id: tournament, status: "" }] : (await this.#me.tournaments({ signal })).tournaments;
    return all.flatMap(({ id, status }) =>
      status !== "finished" && this.#has((scope) => coversTournament(scope, id)) ? id : [],
    );
  }

  /** Tells any earlier bot to make way. Resolves once a later bot has come, and this one has nothing left to play. */
  async untilRelieved(handle: string, signal: AbortSignal): Promise<void> {
    const own = JSON.stringify({ id: randomUUID(), scope: this.#scope });
    await this.#me.announce(own, { signal });
    const watch = async (onLater: () => void): Promise<void> => {
      let last = own;
      for await (const runner of this.#me.runners({ signal })) {
        if (runner === null || runner === last) continue;
        last = runner;
        if (!this.isReplaced)
          console.error(`Another bot has started as ${handle}. This one will play only what that one does not.`);
        this.#later.push(scopeIn(runner));
        onLater();
      }
    };
    // Each later bot may leave less to wait for, so the wait begins again with each.
    return new Promise((resolve, reject) => {
      watch(() => this.#untilNoneLeft(handle, signal).then(resolve, reject)).catch(reject);
    });
  }

  async #untilNoneLeft(handle: string, signal: AbortSignal): Promise<void> {
    for (const id of await this.tournaments(signal)) {
      for await (const { tournament } of this.#me.tournament(id).follow({ statusOnly: true, signal }))
        if (!tournament.standings.some(({ player }) => sameHandle(player, handle))) break;
    }
    await sleep(SETTLE_MS);
    // Only a series has games of its own that are still waiting for an opponent.
    const isLeft = (game: GameView): boolean =>
      this.hasGame(game) && (game.status !== "waiting" || this.#scope.series !== undefined);
    for await (const { games } of this.#me.follow({ signal })) if (!games.some(({ game }) => isLeft(game))) return;
  }

  #has(covers: (scope: Scope) => boolean): boolean {
    return covers(this.#scope) && !this.#later.some(covers);
  }
}

/** Any program may announce itself. One that gives no scope is taken to play every game. */
function scopeIn(runner: string): Scope {
  try {
    return JSON.parse(runner).scope ?? {};
  } catch {
    return {};
  }
}
