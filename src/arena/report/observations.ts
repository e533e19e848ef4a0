import { cellAt } from "../../domain/board/cell.ts";
import { shotsFired } from "../../domain/game/game.ts";
import { SEATS } from "../../domain/game/seat.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import type { PlayedGame } from "../referee.ts";

/** In how many of `games` each cell was used. */
export interface HeatMap {
  games: number;
  readonly cells: number[];
}

export interface TellingGame {
  readonly title: string;
  readonly played: PlayedGame;
}

/** How telling a game is in one way. The highest is kept, and `null` rules a game out. */
type Interest = (played: PlayedGame) => number | null;

const winningShots = ({ game }: PlayedGame): number | null =>
  game.reason === "sunk" && game.winner !== null ? shotsFired(game, game.winner) : null;

const INTERESTS: Readonly<Record<string, Interest>> = {
  "The quickest win": (played) => {
    const shots = winningShots(played);
    return shots === null ? null : -shots;
  },
  "The slowest win": winningShots,
  "The closest finish": ({ game }) =>
    game.reason === "sunk" && game.settings.opponent !== "none"
      ? Math.min(...game.seats.map((seat) => seat?.hits ?? 0))
      : null,
  "A game lost by a fault": ({ game, faults }) => (game.started && faults.some(Boolean) ? 0 : null),
};

/** What the report needs beyond the scores. It keeps totals and a few games, however many are played. */
export class Observations {
  readonly placed: HeatMap[];
  readonly fired: HeatMap[];
  readonly #cols: number;
  readonly #telling = new Map<string, TellingGame & { interest: number }>();

  constructor(bots: number, { rows, cols }: Rules) {
    const blank = (): HeatMap[] =>
      Array.from({ length: bots }, () => ({ games: 0, cells: Array(rows * cols).fill(0) }));
    this.placed = blank();
    this.fired = blank();
    this.#cols = cols;
  }

  add(played: PlayedGame, bots: readonly number[]): void {
    const { game, facts } = played;
    for (const seat of SEATS.slice(0, bots.length)) {
      const fleet = game.seats[seat]?.board?.fleet;
      if (fleet)
        this.#mark(
          this.placed[bots[seat]],
          fleet.flatMap(({ cells }) => cells),
        );
      const shots = facts.flatMap((fact) => (fact.type === "shot" && fact.seat === seat ? [fact.at] : []));
      if (shots.length > 0) this.#mark(this.fired[bots[seat]], shots);
    }
    for (const [title, interestOf] of Object.entries(INTERESTS)) {
      const interest = interestOf(played);
      if (interest !== null && interest > (this.#telling.get(title)?.interest ?? -Infinity))
        this.#telling.set(title, { title, played, interest });
    }
  }

  /** Each game once, under the first title that it earned. */
  tellingGames(): TellingGame[] {
    const games = Object.keys(INTERESTS).flatMap((title) => this.#telling.get(title) ?? []);
    return games.filter(({ played }, index) => games.findIndex((game) => game.played === played) === index);
  }

  #mark(map: HeatMap, cells: readonly string[]): void {
    map.games++;
    for (const { row, col } of cells.map(cellAt)) map.cells[row * this.#cols + col]++;
  }
}
