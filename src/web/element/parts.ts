// What a first shot does not need is in ../parts, and is downloaded when it is wanted, with its own sentences and styles.
// Beside `embed.js` each part is a file that has its own copy of all that it imports. So a part cannot see this list,
// or any other module's variables, and gets what it needs through its arguments.
import type { GameView } from "../../client/index.ts";
import { isPlain, tellsTotals } from "../../domain/rules/traits.ts";
import baseStyles from "../views/styles.css";
import { english } from "./say.ts";
import { trouble } from "./trouble.ts";

const LOADERS = {
  variants: () => import("../parts/variants/variants.ts"),
  errors: () => import("../parts/diagnose.ts"),
  player: () => import("../parts/player.ts"),
  placing: () => import("../parts/placing/placing.ts"),
  meeting: () => import("../parts/meeting/meeting.ts"),
  notepad: () => import("../parts/notepad.ts"),
  ships: () => import("../parts/locate-ships.ts"),
  ending: () => import("../parts/ending/ending.ts"),
  log: () => import("../parts/log.ts"),
  sound: () => import("../parts/sound.ts"),
  puzzle: () => import("../parts/puzzle/puzzle.ts"),
};

type PartName = keyof typeof LOADERS;
type Parts = { [Name in PartName]: Awaited<ReturnType<(typeof LOADERS)[Name]>> };

/** Those that have arrived. Views draw what they can without the rest. */
export const parts: Partial<Parts> = {};

let styles = baseStyles;
let sheet: CSSStyleSheet | undefined;

/** One sheet serves every element of the page, and grows as parts arrive. */
export function styleSheet(): CSSStyleSheet {
  sheet ??= new CSSStyleSheet();
  sheet.replaceSync(styles);
  return sheet;
}

export function isPlacing({ you, status, seats }: GameView): boolean {
  return you !== null && !seats[you]?.board && (status === "waiting" || status === "placing");
}

/** The parts that a game needs. Those for its end come with its first shot, so that a result never waits for them. */
export function partsFor(game: GameView): (PartName | false)[] {
  const { rules, status, seats } = game;
  const hasBegun = status === "finished" || seats.some((seat) => seat?.hits || seat?.misses);
  return [
    isPlacing(game) && "placing",
    game.opponent === "human" && "meeting",
    (hasBegun || !isPlain(rules)) && "variants",
    ...(hasBegun ? (["ships", "ending", "errors"] as const) : []),
    (hasBegun || game.opponent === "human") && "log",
    hasBegun && tellsTotals(rules) && "notepad",
    Boolean(game.previous) && "ending",
    Boolean(game.puzzle) && "puzzle",
  ];
}

export async function loadPart<Name extends PartName>(name: Name): Promise<Parts[Name]> {
  // A part with two groups of sentences gives the second, which is often the catalogue's, as `sentences`.
  const part: object & { strings?: object; sentences?: object; styles?: string } = await LOADERS[name]().catch(() => {
    throw trouble("error.part", {}, "unreachable");
  });
  if (!parts[name]) {
    parts[name] = part as Parts[Name];
    Object.assign(english, part.sentences, part.strings);
    styles += part.styles ?? "";
    sheet?.replaceSync(styles);
  }
  return part as Parts[Name];
}

/** Gives no promise if they are all here already. */
export function loadParts(...names: (PartName | false)[]): Promise<unknown> | undefined {
  const missing = names.filter((name): name is PartName => name && !parts[name]);
  return missing[0] && Promise.all(missing.map(loadPart));
}
