import { forfeitWinner } from "../../competition/fixtures.ts";
import { type Standing, tableOf } from "../../competition/standings.ts";
import { blankTallies, type Score, sum, type Tally, withScore } from "../../competition/tally.ts";
import { shotsFired } from "../../domain/game/game.ts";
import { outcomeOf } from "../../domain/game/outcome.ts";
import type { Pair } from "../../domain/game/seat.ts";
import type { PresetName } from "../../domain/rules/presets.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import type { FaultKind } from "../protocol.ts";
import type { PlayedGame } from "../referee.ts";
import { FleetScores } from "./fleet-scores.ts";
import { type Mean, meanOf } from "./mean.ts";

export type Faults = Record<FaultKind, number>;

/** What a row has in both kinds of run. */
export interface Conduct {
  readonly name: string;
  /** How many of its `played` it lost unplayed, because it could not start or made too many faults in a row. */
  readonly skipped: number;
  /** Refused answers that were asked for again. */
  readonly mistakes: number;
  readonly faults: Faults;
}

export interface MeasuredRow extends Conduct, Mean {
  readonly rank: number;
  readonly played: number;
  readonly wins: number;
  /** Its shots minus the leader's, fleet by fleet. `null` for the leader. */
  readonly behind: Mean | null;
}

export type RoundRobinRow = Standing & Conduct;

interface Measured {
  readonly mode: "measure";
  readonly standings: readonly MeasuredRow[];
}

interface RoundRobin {
  readonly mode: "round-robin";
  readonly standings: readonly RoundRobinRow[];
  readonly cross: readonly (readonly number[])[];
}

/** What `--json` prints. */
export type Results = { readonly seed: string; readonly preset: PresetName; readonly games: number } & (
  | Measured
  | RoundRobin
);

/** The totals of a run. Bots are known by their number, and a game's `bots` are by seat. A measured bot is alone. */
export class Scoreboard {
  /** For each bot, how many games it won with each number of shots. */
  readonly winsByShots: number[][];
  readonly #bots: { readonly name: string; readonly faults: Faults; skipped: number; measured: number }[];
  readonly #mistakesOf: (bot: number) => number;
  readonly #cells: number;
  /** Kept only if there is more than one measured bot to compare. */
  readonly #fleetScores: FleetScores | undefined;
  #tallies: Tally[];

  constructor(names: readonly string[], { rows, cols }: Rules, mistakesOf: (bot: number) => number) {
    this.#cells = rows * cols;
    this.#bots = names.map((name) => ({
      name,
      faults: { timeout: 0, crashed: 0, illegal: 0 },
      skipped: 0,
      measured: 0,
    }));
    this.#mistakesOf = mistakesOf;
    this.#fleetScores = names.length > 1 ? new FleetScores(names.length) : undefined;
    this.#tallies = blankTallies(names.length);
    this.winsByShots = names.map(() => Array(this.#cells + 1).fill(0));
  }

  /** Counts the `nth` game of these bots. */
  add(bots: readonly number[], nth: number, { game, faults }: PlayedGame): void {
    const outcome = outcomeOf(game);
    const winner = outcome?.kind === "win" ? outcome.winner : null;
    const shots = winner !== null && game.reason === "sunk" ? shotsFired(game, winner) : undefined;
    for (const [seat, bot] of bots.entries()) {
      const fault = faults[seat];
      if (fault) this.#bots[bot].faults[fault.kind]++;
      if (seat === winner && shots !== undefined) this.winsByShots[bot][shots]++;
    }
    if (bots.length === 1) this.#measure(bots[0], nth, 1, shots ?? this.#cells);
    else {
      const forfeit = shots === undefined && faults.some(Boolean);
      this.#score(bots, { winner: outcome?.kind === "draw" ? "draw" : winner, shots, forfeit });
    }
  }

  /** Counts games from the `nth` on as lost, unplayed, by each seat that `isOut`. */
  skip(bots: readonly number[], isOut: Pair<boolean>, nth: number, games: number): void {
    for (const [seat, bot] of bots.entries()) if (isOut[seat]) this.#bots[bot].skipped += games;
    if (bots.length === 1) this.#measure(bots[0], nth, games, this.#cells);
    else this.#score(bots, { winner: forfeitWinner(isOut), forfeit: true, games });
  }

  /** A bot that cannot start plays none of its games, and loses each as `crashed`. */
  skipUnstarted(bots: readonly number[], isOut: Pair<boolean>, games: number): void {
    for (const [seat, bot] of bots.entries()) if (isOut[seat]) this.#bots[bot].faults.crashed += games;
    this.skip(bots, isOut, 0, games);
  }

  roundRobin(): RoundRobin {
    return { mode: "round-robin", ...tableOf(this.#tallies, (bot) => this.#conductOf(bot)) };
  }

  measured(): Measured {
    const rows = this.#bots.map(({ measured: played }, bot) => {
      const counts = this.winsByShots[bot];
      const wins = sum(counts);
      // A game that is not won counts as a shot at every cell.
      return { bot, played, wins, ...meanOf(counts.with(this.#cells, counts[this.#cells] + played - wins).entries()) };
    });
    rows.sort((a, b) => (a.shots ?? Number.MAX_VALUE) - (b.shots ?? Number.MAX_VALUE));
    const leader = rows[0].bot;
    const standings = rows.map(({ bot, ...row }) => ({
      rank: 1 + rows.findIndex(({ shots }) => shots === row.shots),
      ...this.#conductOf(bot),
      ...row,
      behind: bot === leader ? null : (this.#fleetScores?.difference(bot, leader) ?? null),
    }));
    return { mode: "measure", standings };
  }

  /** The standard error of a bot's mean shots over its wins. */
  errorOfShots(name: string): number | null {
    return meanOf(this.winsByShots[this.#bots.findIndex((bot) => bot.name === name)].entries()).error;
  }

  #conductOf(bot: number): Conduct {
    const { name, skipped, faults } = this.#bots[bot];
    return { name, skipped, mistakes: this.#mistakesOf(bot), faults };
  }

  #measure(bot: number, nth: number, games: number, shots: number): void {
    this.#bots[bot].measured += games;
    this.#fleetScores?.set(bot, nth, games, shots);
  }

  #score(bots: readonly number[], score: Omit<Score, "entrants">): void {
    this.#tallies = withScore(this.#tallies, { ...score, entrants: bots as Pair<number> });
  }
}
