// How many moves each level takes to sink a fleet that does not shoot back, so that a salvo keeps its size.
import { chooseShots, type Situation } from "../../src/computer/choose.ts";
import { placeFleet } from "../../src/computer/placement.ts";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { countUntried } from "../../src/domain/board/grid.ts";
import type { Report } from "../../src/domain/board/report.ts";
import type { Fleet } from "../../src/domain/fleet/fleet.ts";
import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { salvoSizeOf } from "../../src/domain/game/turns.ts";
import type { Random } from "../../src/domain/random.ts";
import { PRESET_NAMES, PRESETS, type PresetName } from "../../src/domain/rules/presets.ts";
import { LEVELS, type Rules } from "../../src/domain/rules/rules.ts";
import { hitsToWin } from "../../src/domain/rules/traits.ts";
import { mean, printTable, standardError, times } from "../figures.ts";
import { gamesOr, streamFor } from "./chance.ts";
import { CLASSIC } from "./fleets.ts";

export const PRESETS_FOR_TWO = PRESET_NAMES.filter((name) => PRESETS[name].opponent !== "none");

/** `BENCH_ROWS` picks some of a table's rows by name, with commas between them. */
function isChosen(row: string): boolean {
  return process.env.BENCH_ROWS?.split(",").includes(row) ?? true;
}

export function chosenPresets(): PresetName[] {
  return PRESETS_FOR_TWO.filter(isChosen);
}

export function summary(values: readonly number[], digits: number): string {
  return `${mean(values).toFixed(digits)} ± ${standardError(values).toFixed(digits)}`;
}

type Shooter = Pick<Situation, "rules" | "level" | "random" | "past">;

type Move = Situation & { readonly chosen: readonly string[] };

/** What the shooter is asked at each of its moves, and what it chooses. */
export function situationsIn(shooter: Shooter, fleet: Fleet): Move[] {
  const { rules } = shooter;
  const salvo = salvoSizeOf(rules.ships, rules);
  const situations: Move[] = [];
  let history: readonly Report[] = [];
  for (let board = launch(fleet, rules); board.afloat.length > 0; ) {
    const count = rules.turn === "salvo" ? Math.min(salvo, countUntried(board.grid)) : 1;
    const situation = { ...shooter, history, count, grid: board.grid };
    const chosen = chooseShots(situation);
    const move = playMove(board, chosen, rules);
    situations.push({ ...situation, chosen });
    history = [...history, ...move.reports];
    board = move.board;
  }
  return situations;
}

interface Target {
  readonly fleet: Fleet;
  readonly past?: readonly Fleet[];
}

interface Row {
  readonly rules: Rules;
  /** Without this the fleet is uniform, and there is no past. */
  readonly draw?: (random: Random) => Target;
}

function withPast(rules: Rules, games: number): (random: Random) => Target {
  return (random) => ({ fleet: randomFleet(rules, random), past: times(games, () => randomFleet(rules, random)) });
}

function sameFleetAgain(random: Random): Target {
  const fleet = randomFleet(CLASSIC, random);
  return { fleet, past: times(5, () => fleet) };
}

const ROWS: Readonly<Record<string, Row>> = {
  ...Object.fromEntries(PRESETS_FOR_TWO.map((name) => [name, { rules: PRESETS[name].rules }])),
  unnamed: { rules: { ...CLASSIC, sinkings: "unnamed" } },
  silent: { rules: { ...CLASSIC, sinkings: "silent" } },
  "past-same": { rules: CLASSIC, draw: sameFleetAgain },
  "past-half": { rules: CLASSIC, draw: withPast({ ...CLASSIC, rows: 5 }, 5) },
  "past-uniform": { rules: CLASSIC, draw: withPast(CLASSIC, 20) },
};

/** A game on a larger board takes several times as long, so there are fewer. */
function gamesUnder({ rows }: Rules, games: number): number {
  return Math.ceil(rows > 10 ? games / 5 : games);
}

export function presets(): void {
  const games = gamesOr(1000);
  const rows = Object.entries(ROWS)
    .filter(([name]) => isChosen(name))
    .map(([name, { rules, draw }]) => {
      const random = streamFor(name);
      const targets = times(
        gamesUnder(rules, games),
        (): Target => draw?.(random) ?? { fleet: randomFleet(rules, random) },
      );
      const cells = LEVELS.map((level) => {
        if (draw && level !== "expert") return "";
        return summary(
          targets.map(({ fleet, past }) => situationsIn({ rules, level, random, past }, fleet).length),
          2,
        );
      });
      return [name, targets.length, ...cells];
    });
  printTable("Mean moves to sink a fleet, ± standard error", ["Rules", "Fleets", ...LEVELS], rows);
}

/**
 * A game of `three-shots` mostly lasts until the second one-cell ship turns up, which is pure luck and swamps any skill.
 * Whatever the shooter, the misses before that have a known mean, so each game is corrected by how far its own were off.
 */
export function threeShots(): void {
  const { rules } = PRESETS["three-shots"];
  const water = rules.rows * rules.cols - hitsToWin(rules);
  const shooters = {
    hard: { level: "hard", rules },
    expert: { level: "expert", rules },
    // No salvo can be chosen with more knowledge than this.
    "expert, told of each shot at once": { level: "expert", rules: { ...rules, turn: "alternate", salvoSize: null } },
  } as const;
  const rows = Object.entries(shooters).map(([name, shooter]) => {
    const random = streamFor(`three-shots ${name}`);
    const games = times(gamesOr(1000), () => {
      const fleet = randomFleet(rules, random);
      const fired = situationsIn({ ...shooter, random }, fleet).flatMap(({ chosen }) => chosen);
      const found = Math.max(...fleet.flatMap(({ cells }) => (cells.length === 1 ? fired.indexOf(cells[0]) : [])));
      const misses = fired.slice(0, found).filter((at) => !fleet.some(({ cells }) => cells.includes(at))).length;
      const moves = Math.ceil(fired.length / 3);
      return [moves, moves - (misses - (2 * water) / 3) / 3];
    });
    return [
      name,
      ...[0, 1].map((figure) =>
        summary(
          games.map((game) => game[figure]),
          2,
        ),
      ),
    ];
  });
  printTable(`Mean moves at three-shots, ${gamesOr(1000)} games`, ["Level", "As played", "With luck taken out"], rows);
}

export function hiding(): void {
  const games = gamesOr(1000);
  const shooters = ["medium", "hard", "expert"] as const;
  const rows = chosenPresets().map((name) => {
    const { rules } = PRESETS[name];
    const random = streamFor(`hiding ${name}`);
    const cells = shooters.map((level) => {
      const movesFor = (fleet: Fleet): number => situationsIn({ rules, level, random }, fleet).length;
      const gain = (): number => movesFor(placeFleet(rules, "expert", random)) - movesFor(randomFleet(rules, random));
      return summary(times(gamesUnder(rules, games), gain), 2);
    });
    return [name, ...cells];
  });
  printTable("How many more moves the expert's fleet takes to sink than a uniform one", ["Preset", ...shooters], rows);
}
