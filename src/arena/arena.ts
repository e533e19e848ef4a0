// The arena plays bots against each other, or against fleets, with no server. This is how its parts fit:
//
//   arena.ts        A whole run: which games are played, and when a bot is given up on.
//   check.ts        A few games that say whether one bot is fit to hand in.
//   game-runner.ts  One game between levels (level-bot.ts) or programs. referee.ts applies the rules to it.
//   protocol.ts     What a bot is asked, and how its answers are read.
//   fleets.ts       What measured bots shoot at, unless that comes from a file (fleet-file.ts).
//   programs/       From a BOT argument to running processes, and what is said of their faults. See bot-spec.ts.
//   hand-ins/       From what a student handed in to the sources of a program. See open.ts.
//   sandbox/        What keeps a bot and its compiler from everything else. See sandbox.ts.
//   results/        The totals of a run, and their table.
//   report/         The HTML report of a run, and each program's feedback page.
import { firstInGame, fixturesOf } from "../competition/fixtures.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import type { Settings } from "../domain/rules/settings.ts";
import { type Entrant, entrantFor, GameRunner } from "./game-runner.ts";
import { type Bot, isBuildFailure } from "./programs/build.ts";
import type { Explanation } from "./programs/explanation.ts";
import { MAX_FAULTS_IN_A_ROW, type PoolOptions, ProcessPool } from "./programs/process-pool.ts";
import type { GameSetup, PlayedGame } from "./referee.ts";
import { type Results, Scoreboard } from "./results/scoreboard.ts";

export interface ArenaOptions extends PoolOptions {
  readonly bots: readonly Bot[];
  readonly settings: Settings;
  /** For each pair, or each measured bot. */
  readonly games: number;
  /** The fleet for each game's number, if the bots are measured. */
  readonly targets?: (nth: number) => Fleet;
  readonly seed: string;
  readonly jobs: number;
  /** The built `level-thread.ts`. */
  readonly threadFile: string;
  /** Is given each game that was played, and its bots' numbers by seat. */
  readonly onGame: (played: PlayedGame, bots: readonly number[]) => void;
}

const MAX_PROCESSES_KEPT = 64;

/** The games of one pair, or of one measured bot. */
interface Series {
  readonly bots: readonly number[];
  started: number;
  /** By seat. */
  readonly faultsInARow: number[];
}

/** One run: a round robin, or several bots shooting at the same fleets. */
export class Arena {
  readonly scoreboard: Scoreboard;
  readonly total: number;
  /** Games that were played or skipped. */
  done = 0;
  readonly #options: ArenaOptions;
  readonly #entrants: readonly Entrant[];
  /** Those with games still to start. They are played one after another, so that a bot can learn its opponent. */
  readonly #series: Series[] = [];

  constructor(options: ArenaOptions) {
    const { bots, settings, games, targets } = options;
    const groups = targets ? bots.map((_, bot) => [bot]) : fixturesOf(bots.length);
    this.#options = options;
    this.#entrants = bots.map((bot) => entrantFor(bot, options));
    this.scoreboard = new Scoreboard(
      bots.map(({ name }) => name),
      settings.rules,
      (bot) => this.#poolOf(bot)?.mistakes ?? 0,
    );
    this.total = groups.length * games;
    for (const group of groups) {
      const [first, second = false] = group.map((bot) => isBuildFailure(bots[bot].runs));
      if (first || second) {
        this.scoreboard.skipUnstarted(group, [first, second], games);
        this.done += games;
      } else this.#series.push({ bots: group, started: 0, faultsInARow: [0, 0] });
    }
  }

  async run(): Promise<void> {
    const jobs = Math.min(this.#options.jobs, this.total);
    await Promise.all(
      Array.from({ length: jobs }, () => this.#work(new GameRunner(jobs > 1 ? this.#options.threadFile : undefined))),
    );
    await Promise.all(this.#entrants.map((_, bot) => this.#poolOf(bot)?.stop()));
  }

  /** Starts no more games. */
  halt(): void {
    this.#series.length = 0;
  }

  /** The results so far. */
  results(): Results {
    const { seed, settings, games, targets } = this.#options;
    const table = targets ? this.scoreboard.measured() : this.scoreboard.roundRobin();
    return { ...table, seed, preset: settings.preset, games };
  }

  /** A bot's first fault of each kind. */
  explanationsOf(bot: number): Explanation[] {
    return [...(this.#poolOf(bot)?.explanations.values() ?? [])];
  }

  async #work(runner: GameRunner): Promise<void> {
    while (this.#series.length > 0) {
      const [series] = this.#series;
      const { bots } = series;
      const nth = series.started++;
      this.#makeRoomFor(bots);
      if (series.started === this.#options.games) this.#series.shift();
      const played = await runner.play(
        this.#setupOf(bots, nth),
        bots.map((bot) => this.#entrants[bot]),
      );
      this.scoreboard.add(bots, nth, played);
      this.done++;
      this.#skipAfterFaults(series, played);
      this.#options.onGame(played, bots);
    }
    await runner.stop();
  }

  /** A class's bots, each with a process for every core, could fill the memory. So those that are not playing keep one. */
  #makeRoomFor(playing: readonly number[]): void {
    if (this.#entrants.length * this.#options.jobs <= MAX_PROCESSES_KEPT) return;
    for (const bot of this.#entrants.keys()) if (!playing.includes(bot)) void this.#poolOf(bot)?.stop(1);
  }

  /** A game's seed depends on its bots and its number alone, so the order in which jobs finish changes nothing. */
  #setupOf(bots: readonly number[], nth: number): GameSetup {
    const { settings, targets, seed } = this.#options;
    const [first, second] = bots.map((bot) => this.#options.bots[bot].name);
    if (targets) return { settings, names: [first, "Target"], seed: `${seed} ${nth}`, target: targets(nth) };
    return {
      settings: { ...settings, first: firstInGame(nth) },
      names: [first, second],
      seed: `${seed} ${bots} ${nth}`,
    };
  }

  /** A bot with too many faults in a row loses the rest of the series unplayed. */
  #skipAfterFaults(series: Series, { faults }: PlayedGame): void {
    const { bots, faultsInARow } = series;
    for (const [seat, fault] of faults.entries()) faultsInARow[seat] = fault ? faultsInARow[seat] + 1 : 0;
    const [first, second] = faultsInARow.map((count) => count >= MAX_FAULTS_IN_A_ROW);
    const games = this.#options.games - series.started;
    if (!(first || second) || games === 0) return;
    this.scoreboard.skip(bots, [first, second], series.started, games);
    this.done += games;
    series.started += games;
    this.#series.shift();
  }

  #poolOf(bot: number): ProcessPool | undefined {
    const entrant = this.#entrants[bot];
    return entrant instanceof ProcessPool ? entrant : undefined;
  }
}
