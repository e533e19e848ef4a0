// Plays a few whole games with one bot, and stops at its first fault.
import { firstInGame } from "../competition/fixtures.ts";
import { randomFleet } from "../domain/fleet/random-fleet.ts";
import type { Settings } from "../domain/rules/settings.ts";
import { randomFrom } from "../platform/secrets.ts";
import { entrantFor, GameRunner } from "./game-runner.ts";
import type { Bot } from "./programs/build.ts";
import type { Explanation } from "./programs/explanation.ts";
import { type PoolOptions, ProcessPool } from "./programs/process-pool.ts";

export interface Checked {
  /** How many it began, the one with the fault included. */
  readonly games: number;
  /** Its slowest answer after its first shot. Earlier ones have the starting allowance as well. */
  readonly slowestMs: number;
  readonly explanation: Explanation | null;
}

const GAMES = 3;
/** It takes so long to win that the bot is seen through to the end of most games. */
const OPPONENT = "easy";

export async function checkBot(bot: Bot, settings: Settings, options: PoolOptions): Promise<Checked> {
  const entrant = entrantFor(bot, options);
  const pool = entrant instanceof ProcessPool ? entrant : undefined;
  const runner = new GameRunner();
  let games = 0;
  for (; games < GAMES && !pool?.explanations.size; games++) {
    // The same games each time, so that a bot's author can meet a fault again.
    const setup = { settings, names: [bot.name, OPPONENT], seed: `check ${games}` } as const;
    if (settings.opponent === "none")
      await runner.play({ ...setup, target: randomFleet(settings.rules, randomFrom(setup.seed, "target")) }, [entrant]);
    else await runner.play({ ...setup, settings: { ...settings, first: firstInGame(games) } }, [entrant, OPPONENT]);
  }
  await pool?.stop();
  const [explanation = null] = pool?.explanations.values() ?? [];
  return { games, slowestMs: Math.round(pool?.slowestMs ?? 0), explanation };
}
