import { once } from "node:events";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { shotsBy } from "../domain/game/facts.ts";
import { boardAt } from "../domain/game/game.ts";
import { otherSeat, SEATS, type SeatIndex } from "../domain/game/seat.ts";
import type { Level } from "../domain/rules/rules.ts";
import { playLevels, seatedLevel } from "./level-bot.ts";
import type { Bot } from "./programs/build.ts";
import { type PoolOptions, ProcessPool } from "./programs/process-pool.ts";
import type { PreviousGame, SeatedBot } from "./protocol.ts";
import { type GameSetup, type PlayedGame, referee } from "./referee.ts";

/** A level, or a program's processes. */
export type Entrant = Level | ProcessPool;

export function entrantFor(bot: Bot, options: PoolOptions): Entrant {
  return typeof bot.runs === "string" ? bot.runs : new ProcessPool(bot, bot.runs, options);
}

/** Plays one game at a time. A run has one for each job. */
export class GameRunner {
  readonly #threadFile: string | undefined;
  #thread: Worker | undefined;

  /** With a file to start a thread from, games between levels are played there. */
  constructor(threadFile?: string) {
    this.#threadFile = threadFile;
  }

  async play(setup: GameSetup, entrants: readonly Entrant[]): Promise<PlayedGame> {
    if (!entrants.every((entrant) => typeof entrant === "string")) return playPrograms(setup, entrants);
    if (this.#threadFile === undefined) {
      // These games never wait for anything, so without this pause Ctrl-C would go unheard until the end of the run.
      await yieldToEvents();
      return playLevels(setup, entrants);
    }
    this.#thread ??= new Worker(this.#threadFile);
    this.#thread.postMessage([setup, entrants]);
    const [played] = await once(this.#thread, "message");
    return played;
  }

  async stop(): Promise<void> {
    await this.#thread?.terminate();
  }
}

async function playPrograms(setup: GameSetup, entrants: readonly Entrant[]): Promise<PlayedGame> {
  const { names, target } = setup;
  const bots = entrants.map(
    (entrant, seat): SeatedBot =>
      typeof entrant === "string"
        ? { ask: seatedLevel(entrant, setup, seat) }
        : entrant.sit(target ? null : names[1 - seat]),
  );
  const steps = referee(setup);
  let step = steps.next();
  while (!step.done) step = steps.next(await bots[step.value.seat].ask(step.value.request));

  const { game, facts } = step.value;
  const previousFor = (seat: SeatIndex): PreviousGame => ({
    won: game.winner === seat,
    ships: boardAt(game, otherSeat(seat)).fleet,
    shots: shotsBy(otherSeat(seat), facts).map(({ at }) => at),
  });
  for (const seat of SEATS) bots[seat]?.leave?.(!target && game.started ? previousFor(seat) : undefined);
  return step.value;
}
