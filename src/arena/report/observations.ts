// What the pages need beyond the scores. It keeps totals and a few games, however many are played.
import { cellAt } from "../../domain/board/cell.ts";
import { type Shot, shotsBy } from "../../domain/game/facts.ts";
import { shotsFired } from "../../domain/game/game.ts";
import { otherSeat, SEATS, type SeatIndex } from "../../domain/game/seat.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import type { PlayedGame } from "../referee.ts";

/** In how many of `games` each cell was used. */
export interface HeatMap {
  games: number;
  readonly cells: number[];
}

/** What was seen of one bot. */
export interface Habits {
  readonly placed: HeatMap;
  readonly fired: HeatMap;
  /** How often it chose a shot straight after a hit that sank nothing, and how often that shot touched one of its hits. */
  readonly afterHits: { chances: number; followed: number };
  readonly worstGames: Highlights;
}

export interface Highlight {
  readonly title: string;
  readonly played: PlayedGame;
  /** The seat that it was judged for. */
  readonly seat: SeatIndex;
}

/** How well a game fits a title. The highest is kept, and `null` rules a game out. */
type Fit = (played: PlayedGame, seat: SeatIndex) => number | null;

const winningShots: Fit = ({ game }, seat) =>
  game.reason === "sunk" && game.winner === seat ? shotsFired(game, seat) : null;

const hitsInDefeat: Fit = ({ game }, seat) =>
  game.reason === "sunk" && game.winner === otherSeat(seat) ? (game.seats[seat]?.hits ?? 0) : null;

const lostByFault: Fit = ({ game, faults }, seat) => (game.started && faults[seat] ? 0 : null);

function lowest(fit: Fit): Fit {
  return (played, seat) => {
    const value = fit(played, seat);
    return value === null ? null : -value;
  };
}

const OF_THE_RUN: Readonly<Record<string, Fit>> = {
  "The quickest win": lowest(winningShots),
  "The slowest win": winningShots,
  "The closest finish": hitsInDefeat,
  "A game lost by a fault": lostByFault,
};

const OF_ONE_BOT: Readonly<Record<string, Fit>> = {
  // A replay of a game with no shots in it would show nothing.
  "A game that it lost by a fault": (played, seat) =>
    shotsFired(played.game, seat) > 0 ? lostByFault(played, seat) : null,
  "Its heaviest defeat": lowest(hitsInDefeat),
  "Its slowest win": winningShots,
};

/** Keeps the one game that best fits each title. */
export class Highlights {
  readonly #fits: Readonly<Record<string, Fit>>;
  readonly #best = new Map<string, Highlight & { fit: number }>();

  constructor(fits: Readonly<Record<string, Fit>>) {
    this.#fits = fits;
  }

  add(played: PlayedGame, seat: SeatIndex): void {
    for (const [title, fitOf] of Object.entries(this.#fits)) {
      const fit = fitOf(played, seat);
      if (fit !== null && fit > (this.#best.get(title)?.fit ?? -Infinity))
        this.#best.set(title, { title, played, seat, fit });
    }
  }

  /** Each game once, under the first title that it earned. */
  games(): Highlight[] {
    const games = Object.keys(this.#fits).flatMap((title) => this.#best.get(title) ?? []);
    return games.filter(({ played }, index) => games.findIndex((game) => game.played === played) === index);
  }
}

export class Observations {
  readonly bots: readonly Habits[];
  readonly highlights = new Highlights(OF_THE_RUN);
  readonly #rules: Rules;

  constructor(bots: number, rules: Rules) {
    const blank = (): HeatMap => ({ games: 0, cells: Array(rules.rows * rules.cols).fill(0) });
    this.bots = Array.from({ length: bots }, () => ({
      placed: blank(),
      fired: blank(),
      afterHits: { chances: 0, followed: 0 },
      worstGames: new Highlights(OF_ONE_BOT),
    }));
    this.#rules = rules;
  }

  add(played: PlayedGame, bots: readonly number[]): void {
    for (const seat of SEATS.slice(0, bots.length)) {
      const { placed, fired, afterHits, worstGames } = this.bots[bots[seat]];
      const shots = shotsBy(seat, played.facts);
      this.#mark(placed, played.game.seats[seat]?.board?.fleet.flatMap(({ cells }) => cells) ?? []);
      this.#mark(fired, [...new Set(shots.map(({ at }) => at))]);
      // The cells of a salvo are all chosen before any result is known.
      if (this.#rules.turn !== "salvo") countFollowUps(afterHits, shots);
      worstGames.add(played, seat);
      this.highlights.add(played, seat);
    }
  }

  #mark(map: HeatMap, cells: readonly string[]): void {
    if (cells.length > 0) map.games++;
    for (const { row, col } of cells.map(cellAt)) map.cells[row * this.#rules.cols + col]++;
  }
}

function countFollowUps(totals: Habits["afterHits"], shots: readonly Shot[]): void {
  const hits = [];
  for (const [index, { at, result }] of shots.slice(0, -1).entries()) {
    if (result !== "hit") continue;
    hits.push(cellAt(at));
    const next = cellAt(shots[index + 1].at);
    totals.chances++;
    if (hits.some(({ row, col }) => Math.abs(row - next.row) <= 1 && Math.abs(col - next.col) <= 1)) totals.followed++;
  }
}
