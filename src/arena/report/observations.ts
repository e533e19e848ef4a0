// What the pages need beyond the scores. It keeps totals and a few games, however many are played.
import { type Cell, cellAt } from "../../domain/board/cell.ts";
import type { Fleet } from "../../domain/fleet/fleet.ts";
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

/** Counts of a bot's shots, apart from the first of each game. */
export interface Aim {
  shots: number;
  /** Those at the cell that comes next along a row, or the first of the next row. */
  alongRows: number;
  /** The same for columns. */
  alongColumns: number;
  /** Those that it chose while a ship that it had hit was still afloat. */
  chances: number;
  /** Those of the `chances` that were beside one of its hits. */
  followed: number;
}

/** What was seen of one bot. */
export interface Habits {
  readonly placed: HeatMap;
  readonly fired: HeatMap;
  readonly aim: Aim;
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
      aim: { shots: 0, alongRows: 0, alongColumns: 0, chances: 0, followed: 0 },
      worstGames: new Highlights(OF_ONE_BOT),
    }));
    this.#rules = rules;
  }

  add(played: PlayedGame, bots: readonly number[]): void {
    for (const seat of SEATS.slice(0, bots.length)) {
      const { placed, fired, aim, worstGames } = this.bots[bots[seat]];
      const shots = shotsBy(seat, played.facts);
      this.#mark(placed, played.game.seats[seat]?.board?.fleet.flatMap(({ cells }) => cells) ?? []);
      this.#mark(fired, [...new Set(shots.map(({ at }) => at))]);
      countAim(aim, shots, played.game.seats[otherSeat(seat)]?.board?.fleet ?? [], this.#rules);
      worstGames.add(played, seat);
      this.highlights.add(played, seat);
    }
  }

  #mark(map: HeatMap, cells: readonly string[]): void {
    if (cells.length > 0) map.games++;
    for (const { row, col } of cells.map(cellAt)) map.cells[row * this.#rules.cols + col]++;
  }
}

function countAim(aim: Aim, shots: readonly Shot[], fleet: Fleet, { rows, cols, diagonals }: Rules): void {
  const hits: Cell[] = [];
  const hitsOn = fleet.map(() => 0);
  let last: Cell | undefined;
  for (const { at } of shots) {
    const cell = cellAt(at);
    const { row, col } = cell;
    if (last) {
      aim.shots++;
      if (Math.abs((row - last.row) * cols + col - last.col) === 1) aim.alongRows++;
      if (Math.abs((col - last.col) * rows + row - last.row) === 1) aim.alongColumns++;
    }
    if (fleet.some(({ cells }, ship) => hitsOn[ship] > 0 && hitsOn[ship] < cells.length)) {
      const isBeside = (hit: Cell): boolean => Math.hypot(hit.row - row, hit.col - col) < (diagonals ? 1.5 : 1.1);
      aim.chances++;
      if (hits.some(isBeside)) aim.followed++;
    }
    const ship = fleet.findIndex(({ cells }) => cells.includes(at));
    last = cell;
    if (ship < 0) continue;
    hitsOn[ship]++;
    hits.push(cell);
  }
}
