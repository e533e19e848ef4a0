import { type Level, type Opponent, type Rules, type ShipClass, spellOutShips } from "./rules.ts";

export const PRESET_NAMES = ["classic", "streak", "salvo", "sea-battle", "duel", "ten-turns", "practice"] as const;

export type PresetName = (typeof PRESET_NAMES)[number];

export interface Preset {
  readonly name: PresetName;
  readonly description: string;
  readonly opponent: Opponent;
  readonly level: Level | null;
  readonly rules: Rules;
}

const CLASSIC: Rules = {
  rows: 10,
  cols: 10,
  ships: [
    { name: "Carrier", size: 5 },
    { name: "Battleship", size: 4 },
    { name: "Destroyer", size: 3 },
    { name: "Submarine", size: 3 },
    { name: "Patrol Boat", size: 2 },
  ],
  orientation: "any",
  touching: true,
  turn: "alternate",
  nameOnHit: false,
  repeats: "refuse",
  shotLimit: null,
  partialFleet: false,
  cheat: false,
  hints: false,
  turnSeconds: null,
};

function squadron(name: string, count: number, size: number): ShipClass[] {
  return Array.from({ length: count }, (_, index) => ({ name: `${name} ${index + 1}`, size }));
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
        ...squadron("Cruiser", 2, 3),
        ...squadron("Destroyer", 3, 2),
        ...squadron("Boat", 4, 1),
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
};
