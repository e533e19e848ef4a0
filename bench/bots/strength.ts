import { writeFileSync } from "node:fs";
import { placeFleet } from "../../src/bot/placement.ts";
import { LEVELS } from "../../src/domain/rules.ts";
import { mean, printTable, standardError, times } from "../figures.ts";
import { streamFor } from "./chance.ts";
import { CLASSIC, FLEET_KINDS } from "./fleets.ts";
import { plotDistributions } from "./plot.ts";
import { type Shooter, sink } from "./shooters.ts";

const UNIFORM_FLEETS = 20_000;
const OTHER_FLEETS = 2000;
const DUELS = 3000;
const PLOT = "docs/computer.svg";

function summary(values: readonly number[], digits: number): string {
  return `${mean(values).toFixed(digits)} ± ${standardError(values).toFixed(digits)}`;
}

export function shots(): void {
  const kinds = Object.entries(FLEET_KINDS).map(([kind, draw], index) => {
    const random = streamFor(kind);
    return times(index === 0 ? UNIFORM_FLEETS : OTHER_FLEETS, () => draw(random));
  });
  const results = new Map(
    [...LEVELS, "density" as const].map((shooter) => {
      const random = streamFor(shooter);
      return [shooter, kinds.map((fleets) => fleets.map((fleet) => sink(shooter, fleet, random).length))];
    }),
  );
  const rows = [...results].map(([shooter, byKind]) => [shooter, ...byKind.map((counts) => summary(counts, 2))]);
  printTable("Mean shots to sink a classic fleet, ± standard error", ["Shooter", ...Object.keys(FLEET_KINDS)], rows);
  writeFileSync(
    PLOT,
    plotDistributions(LEVELS.map((level) => ({ name: level, shots: results.get(level)?.[0] ?? [] }))),
  );
  console.log(`\nThe plot is in ${PLOT}`);
}

const PAIRINGS: readonly (readonly [Shooter, Shooter])[] = [
  ["medium", "easy"],
  ["hard", "medium"],
  ["expert", "hard"],
  ["expert", "density"],
];

export function duels(): void {
  const rows = PAIRINGS.map(([one, other]) => {
    const random = streamFor(`${one} ${other}`);
    // The two searches do not affect each other, so the shorter wins, and the first mover wins a tie.
    const shotsFor = (shooter: Shooter, hider: Shooter): number =>
      sink(shooter, placeFleet(CLASSIC, hider === "density" ? "easy" : hider, random), random).length;
    const games = times(DUELS, () => [shotsFor(one, other), shotsFor(other, one)]);
    const wins = games.map(([own, theirs], game) => (own < theirs || (own === theirs && game % 2 === 0) ? 100 : 0));
    return [
      `${one} against ${other}`,
      summary(wins, 1),
      ...[0, 1].map((side) => mean(games.map((game) => game[side])).toFixed(1)),
    ];
  });
  printTable(
    `Placing and shooting, ${DUELS} games each`,
    ["Pairing", "Wins, %", "Shots it needs", "Shots the other needs"],
    rows,
  );
}
