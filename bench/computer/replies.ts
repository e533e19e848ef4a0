import { playComputerTurn } from "../../src/computer/turn.ts";
import type { Report } from "../../src/domain/board/report.ts";
import type { Fleet } from "../../src/domain/fleet/fleet.ts";
import { blankGame, evolve } from "../../src/domain/game/evolve.ts";
import { type Fact, shotsBy } from "../../src/domain/game/facts.ts";
import type { Game } from "../../src/domain/game/game.ts";
import { SEATS } from "../../src/domain/game/seat.ts";
import { type Random, seededRandom } from "../../src/domain/random.ts";
import type { RulesInput } from "../../src/domain/rules/rules.ts";
import { resolveSettings, type Settings, type SettingsInput } from "../../src/domain/rules/settings.ts";
import { times } from "../figures.ts";
import { PRESETS_FOR_TWO } from "./presets.ts";

const WIDEST: RulesInput = { rows: 26, cols: 26 };
/** As many different sizes as 40 ships on half of the board allow: the most spots to weigh. */
const MANY_SIZES = [...times(24, (ship) => 25 - ship).slice(2), ...times(18, () => 2)];
/** Ships that fill half of the board: the longest streaks, and the most wounds at once. */
const PACKED = times(40, (ship) => (ship < 18 ? 9 : 8));
/** Few enough forms for the general method to take them on, and enough ships to use up its budget. */
const SHAPES = times(24, (ship) => ({ name: `Ship ${ship + 1}`, shape: ship % 2 ? ["###", "#.."] : ["###", ".#."] }));

export const SCENES: Readonly<Record<string, SettingsInput>> = {
  ...Object.fromEntries(PRESETS_FOR_TWO.filter((preset) => preset !== "duel").map((preset) => [preset, { preset }])),
  "26×26, 22 sizes": { rules: { ...WIDEST, ships: MANY_SIZES } },
  "26×26, 22 sizes, salvo": { rules: { ...WIDEST, ships: MANY_SIZES, turn: "salvo" } },
  "26×26, packed, streak": { rules: { ...WIDEST, ships: PACKED, turn: "streak" } },
  "26×26, packed, salvo": { rules: { ...WIDEST, ships: PACKED, turn: "salvo" } },
  "26×26, shapes, silent": { rules: { ...WIDEST, ships: SHAPES, sinkings: "silent" } },
};

export function expertSettings(scene: string): Settings {
  const settings = resolveSettings({ ...SCENES[scene], opponent: "computer", level: "expert" });
  if (!settings.ok) throw new Error(settings.detail);
  return settings.value;
}

/** The computer's first turns against an opponent who always passes. Each is a function that plays it, the same each time. */
export function* turnsIn(settings: Settings, fleet: Fleet, random: Random, most = Infinity): Generator<() => Fact[]> {
  const opening = SEATS.flatMap((seat): Fact[] => [
    { type: "joined", seat, name: "" },
    { type: "deployed", seat, fleet, salt: "", commitment: "" },
  ]);
  let history: readonly Report[] = [];
  let game: Game = evolve(blankGame(settings), opening, 0);
  for (let turns = 0; turns < most && game.status !== "finished"; turns++) {
    const [start, fired] = [evolve(game, [{ type: "started", turn: 1 }], 0), history];
    const seed = random().toString(16).slice(2).padEnd(32, "0");
    const play = (): Fact[] => playComputerTurn(start, fired, () => seededRandom(seed));
    yield play;
    const facts = play();
    history = [...history, ...shotsBy(1, facts)];
    game = evolve(start, facts, 0);
  }
}

/** The milliseconds that each of the computer's whole replies takes. */
export function* timedReplies(settings: Settings, fleet: Fleet, random: Random): Generator<number> {
  for (const play of turnsIn(settings, fleet, random)) {
    const start = performance.now();
    play();
    yield performance.now() - start;
  }
}
