import { once } from "node:events";
import { setImmediate as yieldToEvents } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { shotsBy } from "../domain/game/facts.ts";
import { boardAt } from "../domain/game/game.ts";
import { otherSeat, SEATS } from "../domain/game/seat.ts";
import type { Level } from "../domain/rules/rules.ts";
import { BotProcess } from "./bot-process.ts";
import { playLevels, seatedLevel } from "./level-bot.ts";
import type { ProcessPool } from "./process-pool.ts";
import { type GameSetup, type PlayedGame, referee } from "./referee.ts";

/** A level, or a program's processes. */
export type Entrant = Level | ProcessPool;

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
      // Or Ctrl-C would not be heard until the run's end.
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
  const bots = entrants.map((entrant, seat) =>
    typeof entrant === "string" ? seatedLevel(entrant, setup, seat) : entrant.take(target ? null : names[1 - seat]),
  );
  const game = referee(setup);
  let step = game.next();
  while (!step.done) {
    const { seat, request } = step.value;
    const bot = bots[seat];
    step = game.next(bot instanceof BotProcess ? await bot.ask(request) : bot(request));
  }

  const played = step.value;
  for (const seat of SEATS) {
    const [bot, pool, other] = [bots[seat], entrants[seat], otherSeat(seat)];
    if (!(bot instanceof BotProcess) || typeof pool === "string") continue;
    if (!target && played.game.started) {
      const shots = shotsBy(other, played.facts).map(({ at }) => at);
      const previous = { won: played.game.winner === seat, ships: boardAt(played.game, other).fleet, shots };
      bot.previous = { opponent: names[other], game: previous };
    }
    await pool.giveBack(bot, played.faults[seat]);
  }
  return played;
}
