// Searches the extremes of the rules for the slowest move and hint, and for the most memory. A review is made in steps
// that are each one hint, so the hint's figure is a review's too.
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { chooseShots } from "../../src/computer/choose.ts";
import { hintFor } from "../../src/computer/hint.ts";
import { kept } from "../../src/computer/knowledge/kept.ts";
import { launch, playMove } from "../../src/domain/board/board.ts";
import { formatCell } from "../../src/domain/board/cell.ts";
import { type Grid, untriedCells } from "../../src/domain/board/grid.ts";
import type { Report } from "../../src/domain/board/report.ts";
import type { Fleet } from "../../src/domain/fleet/fleet.ts";
import { packFleet } from "../../src/domain/fleet/packing.ts";
import { assignPlaces, randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { salvoSizeOf } from "../../src/domain/game/turns.ts";
import { pick, type Random, randomBelow, shuffled } from "../../src/domain/random.ts";
import { PRESETS } from "../../src/domain/rules/presets.ts";
import type { Rules, RulesInput, ShipInput } from "../../src/domain/rules/rules.ts";
import { resolveSettings, type Settings } from "../../src/domain/rules/settings.ts";
import { findShapeFault } from "../../src/domain/rules/shape.ts";
import { printTable, times } from "../figures.ts";
import { gamesOr, streamFor } from "./chance.ts";
import { situationsIn } from "./presets.ts";
import { turnsIn } from "./replies.ts";

const POSITIONS = 2;
const REPEATS = 6;
const ROWS_SHOWN = 3;

const LIES: RulesInput[] = [{}, {}, { diagonals: true }, { touching: false }, { touching: false, touchCorners: true }];
const TOLD: RulesInput[] = [{}, { nameOnHit: true }, { sinkings: "unnamed" }, { sinkings: "silent" }];
const TURNS: RulesInput[] = [
  {},
  { turn: "streak" },
  { turn: "salvo", salvoSize: 40 },
  { turn: "salvo", salvoSize: 40, report: "salvo" },
  { turn: "salvo", salvoSize: 5, report: "salvo" },
];

/** A shape that has grown at random from one cell, so that it most likely has eight poses. */
export function anyShape(size: number, hasHead: boolean, random: Random): string[] {
  const marks = times(6, () => Array<string>(6).fill("."));
  for (let [row, col, count] = [3, 3, 0]; count < size; ) {
    if (marks[row][col] === ".") marks[row][col] = count++ === 0 && hasHead ? "@" : "#";
    const step = (index: number): number => Math.min(5, Math.max(0, index + pick([-1, 1], random)));
    [row, col] = random() < 0.5 ? [step(row), col] : [row, step(col)];
  }
  const shape = marks.map((row) => row.join(""));
  return findShapeFault(shape) ? anyShape(size, hasHead, random) : shape;
}

/** Rules that the API accepts, with as many ships as fit. The budgets' own limits are worst, so sizes vary widely. */
function anyExtreme(random: Random): Settings {
  const side = pick([12, 16, 20, 26, 26, 26], random);
  const [kind, longest] = [pick(["straight", "straight", "shaped", "headed"], random), pick([3, 5, 8, 16, 26], random)];
  const forms = times(pick([1, 2, 3, 5, 8, 12, 40], random), () => {
    const size = 1 + randomBelow(Math.min(side, longest), random);
    return kind === "straight" ? { size } : { shape: anyShape(Math.min(16, size + 3), kind === "headed", random) };
  });
  const islands = pick([0, 0, 0, side, side * 4], random);
  const land = times(islands, () => formatCell({ row: randomBelow(side, random), col: randomBelow(side, random) }));
  const rules = { rows: side, cols: side, land, ...pick(LIES, random), ...pick(TOLD, random), ...pick(TURNS, random) };
  for (let count = pick([8, 40, 40], random); count > 0; count = Math.floor(count * 0.7)) {
    const ships = times(count, (ship) => ({ name: `Ship ${ship}`, ...forms[ship % forms.length] }) as ShipInput);
    const settings = resolveSettings({ level: "expert", rules: { ...rules, ships } });
    if (settings.ok) return settings.value;
  }
  return anyExtreme(random);
}

/** A few positions from a sweep, from random fire, and from fire that wounds every ship before it sinks any. */
function* positionsIn(rules: Rules, fleet: Fleet, random: Random): Generator<{ history: Report[]; grid: Grid }> {
  const cells = untriedCells(launch(fleet, rules).grid);
  const wounds = fleet.flatMap((ship) => ship.cells.filter((_, part) => part % 2 === 1));
  const size = rules.turn === "salvo" ? salvoSizeOf(rules.ships, rules) : 1;
  for (const order of [cells, shuffled(cells, random), shuffled(wounds, random)]) {
    const history: Report[] = [];
    let board = launch(fleet, rules);
    for (let shot = 0, next = 0; shot < order.length && board.afloat.length > 0; shot += size) {
      if (shot >= next) {
        yield { history: [...history], grid: board.grid };
        next += (2 * random() * order.length) / POSITIONS;
      }
      const move = playMove(board, order.slice(shot, shot + size), rules);
      history.push(...move.reports);
      board = move.board;
    }
  }
}

/** Other games push out all that the computer has kept, as they may on a server between any two requests. */
function forget(): void {
  for (const size of [1, 2]) {
    const ships = times(10, (ship) => ({ name: "", size: size + ship }));
    kept({ ...PRESETS.classic.rules, rows: 26, cols: 26, ships, land: [`${Math.random()}`] }, "", () => null);
  }
}

/** The least CPU time of several runs, so that neither other programs nor the compiler are taken for this work. */
function quickest(work: () => unknown, runs: number, before?: () => void): number {
  const timings = times(runs, () => {
    before?.();
    const start = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...timings);
}

function describe({ ships, land, ...rules }: Rules): string {
  const usual: Record<string, unknown> = PRESETS.classic.rules;
  const changed = Object.entries(rules).filter(([rule, value]) => value !== usual[rule] && rule !== "cols");
  const forms = new Set(ships.map(({ size, shape }) => `${shape ?? size}`));
  const kind = `${ships[0].shape}`.includes("@") ? "headed" : ships[0].shape ? "shaped" : "straight";
  const fleet = `${ships.length} ${kind} ships of ${forms.size} forms up to ${Math.max(...ships.map(({ size }) => size))} cells`;
  return [fleet, ...changed.map((pair) => pair.join(" ")), `${land.length} land`].join(", ");
}

export function extremes(): void {
  setFlagsFromString("--expose-gc");
  const collect: () => void = runInNewContext("gc");
  const megabytes = (): number => (process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers) / 1e6;
  const random = streamFor("extremes");
  const worst: { what: string; rules: Rules; work: () => unknown; ms: number }[] = [];
  const held: { rules: Rules; megabytes: number }[] = [];

  for (let game = gamesOr(100); game > 0; game--) {
    const settings = anyExtreme(random);
    const { rules } = settings;
    const fleet = game % 2 ? randomFleet(rules, random) : assignPlaces(rules.ships, packFleet(rules) ?? [], random);
    const past = times(20, () => fleet);
    const count = rules.turn === "salvo" ? salvoSizeOf(rules.ships, rules) : 1;
    const works = [...positionsIn(rules, fleet, random)].flatMap(({ history, grid }): [string, () => unknown][] => [
      ["Hint", () => hintFor(rules, history, random, grid)],
      ["Move", () => chooseShots({ rules, history, level: "expert", count, random, grid })],
    ]);
    works.push(["Learning", () => chooseShots({ rules, history: [], level: "expert", count, random, past })]);
    if (rules.turn === "streak") for (const turn of turnsIn(settings, fleet, random, 8)) works.push(["Streak", turn]);

    forget();
    collect();
    const before = megabytes();
    const timed = works.map(([what, work]) => ({ what, rules, work, ms: quickest(work, 1) }));
    collect();
    held.push({ rules, megabytes: megabytes() - before });
    for (const what of new Set(timed.map((each) => each.what))) {
      const [slowest] = timed.filter((each) => each.what === what).sort((a, b) => b.ms - a.ms);
      worst.push({ ...slowest, ms: quickest(slowest.work, 1, forget) });
    }
  }

  const classic = { rules: PRESETS.classic.rules, level: "expert", random } as const;
  // The earlier games only warm the code up.
  const moves = times(150, () => situationsIn(classic, randomFleet(classic.rules, random)))
    .slice(-15)
    .flat();
  const yardstick = Math.max(...moves.map((move) => quickest(() => chooseShots(move), REPEATS)));
  const rows = [...new Set(worst.map(({ what }) => what))].flatMap((what) =>
    worst
      .filter((each) => each.what === what)
      .sort((a, b) => b.ms - a.ms)
      .slice(0, 2 * ROWS_SHOWN)
      .map((each) => ({ ...each, ms: quickest(each.work, REPEATS, forget) }))
      .sort((a, b) => b.ms - a.ms)
      .slice(0, ROWS_SHOWN)
      .map(({ rules, work, ms }) => [
        what,
        describe(rules),
        ...[ms, ms / yardstick, quickest(work, REPEATS) / yardstick].map((figure) => figure.toFixed(1)),
      ]),
  );
  printTable(
    `The slowest work that was found. The slowest classic move takes ${yardstick.toFixed(2)} ms`,
    ["Work", "Rules", "With nothing kept, ms", "÷ classic", "With its lists kept, ÷ classic"],
    rows,
  );
  const largest = held.sort((a, b) => b.megabytes - a.megabytes).slice(0, ROWS_SHOWN);
  printTable(
    "The most memory that a game left held",
    ["Rules", "MB"],
    largest.map((each) => [describe(each.rules), each.megabytes.toFixed(1)]),
  );
}
