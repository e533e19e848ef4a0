import { writeFileSync } from "node:fs";
import { playAtOnce } from "../../src/arena/referee.ts";
import { firstInGame } from "../../src/competition/fixtures.ts";
import type { PresetName } from "../../src/domain/rules/presets.ts";
import { LEVELS } from "../../src/domain/rules/rules.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { mean, printTable, times } from "../figures.ts";
import { gamesOr, SEED, streamFor } from "./chance.ts";
import { accepted, FLEET_KINDS, UNTUNED_KINDS } from "./fleets.ts";
import { plotDistributions } from "./plot.ts";
import { chosenPresets, summary } from "./presets.ts";
import { botOf, type Shooter, shotsToSink } from "./shooters.ts";

const UNIFORM_FLEETS = 20_000;
const OTHER_FLEETS = 10_000;
const UNTUNED_FLEETS = 3000;
const DUELS = 3000;
const PLOT = "docs/computer.svg";

export function shots(): void {
  const kinds = Object.entries(FLEET_KINDS).map(([kind, draw], index) => {
    const random = streamFor(kind);
    return times(index === 0 ? UNIFORM_FLEETS : OTHER_FLEETS, () => draw(random));
  });
  const results = new Map(
    [...LEVELS, "density" as const].map((shooter) => {
      const random = streamFor(shooter);
      return [shooter, kinds.map((fleets) => fleets.map((fleet) => shotsToSink(shooter, fleet, random)))];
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

export function untuned(): void {
  const rows = Object.entries(UNTUNED_KINDS).map(([kind, draw]) => {
    const random = streamFor(kind);
    const fleets = times(UNTUNED_FLEETS, () => draw(random));
    const meanFor = (shooter: Shooter): string =>
      summary(
        fleets.map((fleet) => shotsToSink(shooter, fleet, random)),
        2,
      );
    return [kind, meanFor("expert"), meanFor("density")];
  });
  printTable("Mean shots on kinds of fleet that the expert was not tuned on", ["Fleets", "expert", "density"], rows);
}

const PAIRINGS: readonly (readonly [Shooter, Shooter])[] = [
  ["medium", "easy"],
  ["hard", "medium"],
  ["expert", "hard"],
  ["expert", "density"],
];

/** For each game, 100 if the first shooter won it. Each places its own fleet, and they take turns to fire first. */
function winsOf(one: Shooter, other: Shooter, preset: PresetName, games: number): number[] {
  const random = streamFor(`${preset} ${one} ${other}`);
  const settings = accepted(resolveSettings({ preset, opponent: "human" }));
  return times(games, (nth) => {
    const setup = {
      settings: { ...settings, first: firstInGame(nth) },
      names: [one, other],
      seed: `${SEED} ${nth}`,
    } as const;
    return playAtOnce(setup, [botOf(one, random), botOf(other, random)]).game.winner === 0 ? 100 : 0;
  });
}

export function duels(): void {
  const rows = PAIRINGS.map(([one, other]) => [
    `${one} against ${other}`,
    summary(winsOf(one, other, "classic", DUELS), 1),
  ]);
  printTable(`Placing and shooting, ${DUELS} games each`, ["Pairing", "Wins, %"], rows);
}

/** The ratings compare each level with `medium`, which says little about the two that are far above it. */
export function rivals(): void {
  const games = gamesOr(DUELS);
  const rows = chosenPresets().map((name) => [name, summary(winsOf("expert", "hard", name, games), 1)]);
  printTable(`The expert against hard, ${games} games each`, ["Preset", "Wins, %"], rows);
}

const RATING_GAMES = gamesOr(10_000);

/** The figures of src/competition/level-ratings.ts. */
export function ratings(): void {
  const levels = LEVELS.filter((level) => level !== "medium");
  const rows = chosenPresets().map((name) => [
    name,
    ...levels.map((level) => {
      const wins = mean(winsOf(level, "medium", name, RATING_GAMES));
      const rating = Math.round(1500 + 400 * Math.log10(wins / (100 - wins)));
      return `${Math.min(2500, Math.max(500, rating))} (${wins.toFixed(1)}%)`;
    }),
  ]);
  printTable(`Ratings, and wins in ${RATING_GAMES} games against medium`, ["Preset", ...levels], rows);
}
