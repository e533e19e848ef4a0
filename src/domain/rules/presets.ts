import { type Level, type Opponent, type Rules, type ShipClass, spellOutShips, withRuleDefaults } from "./rules.ts";

export const PRESET_NAMES = [
  "classic",
  "streak",
  "salvo",
  "sea-battle",
  "duel",
  "ten-turns",
  "practice",
  "named-hits",
  "german",
  "brazilian",
  "planes",
  "three-shots",
  "paper-salvo",
] as const;

export type PresetName = (typeof PRESET_NAMES)[number];

export interface Preset {
  readonly name: PresetName;
  readonly description: string;
  readonly opponent: Opponent;
  readonly level: Level | null;
  readonly rules: Rules;
}

const CLASSIC = withRuleDefaults({
  rows: 10,
  cols: 10,
  ships: [
    { name: "Carrier", size: 5 },
    { name: "Battleship", size: 4 },
    { name: "Destroyer", size: 3 },
    { name: "Submarine", size: 3 },
    { name: "Patrol Boat", size: 2 },
  ],
});

function numbered(name: string, count: number, size: number, shape?: readonly string[]): ShipClass[] {
  return Array.from({ length: count }, (_, index) => ({ name: `${name} ${index + 1}`, size, ...(shape && { shape }) }));
}

function againstComputer(name: PresetName, description: string, changes: Partial<Rules>): Preset {
  return { name, description, opponent: "computer", level: "medium", rules: { ...CLASSIC, ...changes } };
}

/**
 * Presets never change: programs rely on their rules.
 * @example PRESETS.duel.rules.rows; // 5
 */
export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  classic: {
    name: "classic",
    description: "Five ships on a 10×10 board, one shot each in turn.",
    opponent: "computer",
    level: "medium",
    rules: CLASSIC,
  },
  streak: {
    name: "streak",
    description: "A hit keeps the turn and a miss passes it.",
    opponent: "human",
    level: null,
    rules: { ...CLASSIC, turn: "streak" },
  },
  salvo: {
    name: "salvo",
    description: "Each turn, fire one shot for every ship you have afloat.",
    opponent: "computer",
    level: "medium",
    rules: { ...CLASSIC, turn: "salvo" },
  },
  "sea-battle": {
    name: "sea-battle",
    description: "Ten ships that never touch, and a hit keeps the turn.",
    opponent: "computer",
    level: "medium",
    rules: {
      ...CLASSIC,
      ships: [
        { name: "Battleship", size: 4 },
        ...numbered("Cruiser", 2, 3),
        ...numbered("Destroyer", 3, 2),
        ...numbered("Boat", 4, 1),
      ],
      touching: false,
      turn: "streak",
    },
  },
  duel: {
    name: "duel",
    description: "A quick guessing match with one-cell ships on a small board.",
    opponent: "computer",
    level: "easy",
    rules: { ...CLASSIC, rows: 5, cols: 5, ships: spellOutShips(3) },
  },
  "ten-turns": {
    name: "ten-turns",
    description: "Ten shots to find five one-cell ships on an 8×8 board.",
    opponent: "none",
    level: null,
    rules: { ...CLASSIC, rows: 8, cols: 8, ships: spellOutShips(5), shotLimit: 10 },
  },
  practice: {
    name: "practice",
    description: "Hunt up to five horizontal ships at leisure, with hints and a cheat.",
    opponent: "none",
    level: null,
    rules: { ...CLASSIC, orientation: "horizontal", repeats: "miss", partialFleet: true, cheat: true, hints: true },
  },
  "named-hits": againstComputer("named-hits", "The classic game, where every hit names its ship.", { nameOnHit: true }),
  german: againstComputer("german", "Ten long ships that never touch, and a hit keeps the turn.", {
    ships: [
      { name: "Battleship", size: 5 },
      ...numbered("Cruiser", 2, 4),
      ...numbered("Destroyer", 3, 3),
      ...numbered("Submarine", 4, 2),
    ],
    touching: false,
    turn: "streak",
  }),
  brazilian: againstComputer(
    "brazilian",
    "Fifteen ships and seaplanes that never touch on 15×15, and a hit keeps the turn.",
    {
      rows: 15,
      cols: 15,
      ships: [
        { name: "Carrier", size: 5 },
        ...numbered("Battleship", 2, 4),
        ...numbered("Cruiser", 3, 2),
        ...numbered("Submarine", 4, 1),
        ...numbered("Seaplane", 5, 3, ["#.#", ".#."]),
      ],
      touching: false,
      turn: "streak",
    },
  ),
  planes: againstComputer("planes", "Three planes, each brought down by one hit on its head.", {
    ships: numbered("Plane", 3, 10, ["..@..", "#####", "..#..", ".###."]),
    sinkings: "unnamed",
  }),
  "three-shots": againstComputer("three-shots", "Eight ships, and three shots each turn.", {
    ships: [
      { name: "Carrier", size: 5 },
      { name: "Battleship", size: 4 },
      ...numbered("Cruiser", 2, 3),
      ...numbered("Destroyer", 2, 2),
      ...numbered("Submarine", 2, 1),
    ],
    turn: "salvo",
    salvoSize: 3,
  }),
  "paper-salvo": againstComputer(
    "paper-salvo",
    "Salvos of up to seven shots that tell which ships they hit, but not where.",
    {
      ships: [
        { name: "Battleship", size: 5, shots: 3 },
        { name: "Cruiser", size: 3, shots: 2 },
        ...numbered("Destroyer", 2, 2),
      ],
      turn: "salvo",
      report: "salvo",
      nameOnHit: true,
      diagonals: true,
    },
  ),
};

/** Whether a game differs from its preset. A clock or hints do not make it another game. */
export function hasOwnRules({ preset, rules }: { readonly preset: PresetName; readonly rules: Rules }): boolean {
  const usual = Object.entries({ ...PRESETS[preset].rules, turnSeconds: rules.turnSeconds, hints: rules.hints });
  return usual.some(([rule, value]) => JSON.stringify(value) !== JSON.stringify(rules[rule as keyof Rules]));
}
