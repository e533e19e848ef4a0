import {
  blankTallies,
  rounded,
  type Score,
  type Standing,
  type Tally,
  tableOf,
  withScore,
} from "../competition/round-robin.ts";
import { shotsFired } from "../domain/game/game.ts";
import type { Pair } from "../domain/game/seat.ts";
import type { PresetName } from "../domain/rules/presets.ts";
import type { Rules } from "../domain/rules/rules.ts";
import type { FaultKind } from "./protocol.ts";
import type { PlayedGame } from "./referee.ts";

export type Faults = Record<FaultKind, number>;

interface Named {
  readonly name: string;
  readonly faults: Faults;
}

export interface MeasuredRow extends Named {
  readonly rank: number;
  readonly played: number;
  readonly wins: number;
  /** The mean over all games, and its standard error. `null` before there are games enough. */
  readonly shots: number | null;
  readonly error: number | null;
}

/** What `--json` prints. */
export type Results = { readonly seed: string; readonly preset: PresetName; readonly games: number } & (
  | { readonly mode: "measure"; readonly standings: readonly MeasuredRow[] }
  | {
      readonly mode: "round-robin";
      readonly standings: readonly (Standing & Named)[];
      readonly cross: readonly (readonly number[])[];
    }
);

/** The totals of a run. Its size does not depend on how many games there are. */
export class Scoreboard {
  /** For each bot, how many games it won with each number of shots. */
  readonly winsByShots: number[][];
  readonly #bots: (Named & { measured: number })[];
  readonly #cells: number;
  #tallies: Tally[];

  constructor(names: readonly string[], { rows, cols }: Rules) {
    this.#cells = rows * cols;
    this.#bots = names.map((name) => ({ name, faults: { timeout: 0, crashed: 0, illegal: 0 }, measured: 0 }));
    this.#tallies = blankTallies(names.length);
    this.winsByShots = names.map(() => Array(this.#cells + 1).fill(0));
  }

  /** `bots` are by seat, and a measured bot is alone. */
  add(bots: readonly number[], { game, faults }: PlayedGame): void {
    const { winner, reason } = game;
    const shots = winner !== null && reason === "sunk" ? shotsFired(game, winner) : undefined;
    for (const [seat, bot] of bots.entries()) {
      const fault = faults[seat];
      if (fault) this.#bots[bot].faults[fault.kind]++;
      if (seat === winner && shots !== undefined) this.winsByShots[bot][shots]++;
    }
    this.count(bots, { winner, shots });
  }

  /** Also for games that were never played. */
  count(bots: readonly number[], score: Omit<Score, "entrants">): void {
    if (bots.length === 1) this.#bots[bots[0]].measured += score.games ?? 1;
    else this.#tallies = withScore(this.#tallies, { ...score, entrants: bots as Pair<number> });
  }

  roundRobin(): Pick<Results & { mode: "round-robin" }, "mode" | "standings" | "cross"> {
    return {
      mode: "round-robin",
      ...tableOf(this.#tallies, (bot) => ({ name: this.#bots[bot].name, faults: this.#bots[bot].faults })),
    };
  }

  measured(): Pick<Results & { mode: "measure" }, "mode" | "standings"> {
    const rows = this.#bots.map(({ name, faults, measured: played }, bot) => {
      const counts = this.winsByShots[bot];
      const wins = counts.reduce((total, count) => total + count, 0);
      // A game that is not won counts as a shot at every cell.
      return { name, played, wins, ...meanOf(counts.with(this.#cells, counts[this.#cells] + played - wins)), faults };
    });
    rows.sort((a, b) => (a.shots ?? Number.MAX_VALUE) - (b.shots ?? Number.MAX_VALUE));
    const standings = rows.map((row) => ({ rank: 1 + rows.findIndex(({ shots }) => shots === row.shots), ...row }));
    return { mode: "measure", standings };
  }

  /** The standard error of a bot's mean shots over its wins. */
  errorOfShots(name: string): number | null {
    return meanOf(this.winsByShots[this.#bots.findIndex((bot) => bot.name === name)]).error;
  }
}

/** From how many games took each number of shots. */
function meanOf(counts: readonly number[]): Pick<MeasuredRow, "shots" | "error"> {
  const total = (of: (shots: number) => number): number =>
    counts.reduce((sum, count, shots) => sum + count * of(shots), 0);
  const games = total(() => 1);
  const mean = total((shots) => shots) / games;
  const error = Math.sqrt(total((shots) => (shots - mean) ** 2) / (games - 1) / games);
  return { shots: games > 0 ? rounded(mean, 3) : null, error: games > 1 ? rounded(error, 3) : null };
}
