// A host's own rules, as they stand in the form and as the API takes them. The domain judges whether they can be played.
import { formatCell, parseCell } from "../../../domain/board/cell.ts";
import { plural } from "../../../domain/format/text.ts";
import { accept, type Refusal, type Result, refuse } from "../../../domain/result.ts";
import type { Preset } from "../../../domain/rules/presets.ts";
import {
  MAX_SHIPS,
  MAX_SHOTS_PER_SHIP,
  MAX_SIDE,
  type Rules,
  type RulesInput,
  type ShipClass,
  spellOutShips,
} from "../../../domain/rules/rules.ts";
import { countCells, faultInShape } from "../../../domain/rules/shape.ts";

/** The form draws a shape on a square of this many cells a side. */
export const DRAWING_SIDE = 5;

interface Option {
  readonly label: string;
  readonly rules: Partial<Rules>;
}

/** The form's lists. Each stands for rules that depend on each other, so that few choices can conflict. */
export const LISTS = {
  lie: {
    straight: { label: "Across or down", rules: { orientation: "any", diagonals: false } },
    across: { label: "Across only", rules: { orientation: "horizontal", diagonals: false } },
    diagonal: { label: "Diagonally too", rules: { orientation: "any", diagonals: true } },
  },
  spacing: {
    touching: { label: "May touch", rules: { touching: true, touchCorners: false } },
    corners: { label: "May touch at corners only", rules: { touching: false, touchCorners: true } },
    apart: { label: "Never touch", rules: { touching: false, touchCorners: false } },
  },
  turn: {
    alternate: { label: "One shot", rules: { turn: "alternate", salvoSize: null } },
    streak: { label: "Shots until a miss", rules: { turn: "streak", salvoSize: null } },
    salvo: { label: "A salvo from the ships afloat", rules: { turn: "salvo", salvoSize: null } },
    fixed: { label: "A salvo of a fixed size", rules: { turn: "salvo" } },
  },
  report: {
    shot: { label: "Shot by shot", rules: { report: "shot" } },
    salvo: { label: "Only as totals", rules: { report: "salvo" } },
  },
  naming: {
    sinking: { label: "Named when they sink", rules: { sinkings: "named", nameOnHit: false } },
    hit: { label: "Named at every hit", rules: { sinkings: "named", nameOnHit: true } },
    unnamed: { label: "Announced sunk, but not named", rules: { sinkings: "unnamed", nameOnHit: false } },
    silent: { label: "Never announced", rules: { sinkings: "silent", nameOnHit: false } },
  },
} as const satisfies Record<string, Record<string, Option>>;

export type ListName = keyof typeof LISTS;

export interface DrawnShape {
  /** Rows of `#`, `.` and `@`, with the empty edges of the square left on. */
  readonly drawing: readonly string[];
  readonly count: string;
}

/** Numbers are kept as they were typed. Browsers store this, so fields may be added but not changed. */
export type RuleFields = { readonly [List in ListName]: keyof (typeof LISTS)[List] } & {
  readonly rows: string;
  readonly cols: string;
  /** The sizes of the straight ships, or their number where `countsShips`. */
  readonly ships: string;
  readonly shapes: readonly DrawnShape[];
  readonly land: string;
  /** What each ship adds to a salvo. Empty stands for one shot each. */
  readonly shipShots: string;
  readonly salvoSize: string;
  readonly shotLimit: string;
  readonly lastRound: boolean;
};

export const LABELS = {
  rows: "Rows",
  cols: "Columns",
  land: "Islands",
  shipShots: "Shots from each ship",
  salvoSize: "Shots in a salvo",
  shotLimit: "Limit on shots",
  lie: "Ships lie",
  spacing: "Neighbouring ships",
  turn: "A turn is",
  report: "A salvo’s results are told",
  naming: "Ships are",
} as const satisfies Partial<Record<keyof RuleFields, string>>;

/** Where all ships have one cell, people think of a count, and otherwise of sizes. */
export function countsShips({ rules }: Preset): boolean {
  return rules.ships.every(({ size }) => size === 1);
}

export function fieldsOf(preset: Preset): RuleFields {
  const { rules } = preset;
  const chosen = <List extends ListName>(list: List): RuleFields[List] => {
    const options: Record<string, Option> = LISTS[list];
    const fits = ([rule, value]: [string, unknown]): boolean => rules[rule as keyof Rules] === value;
    return Object.keys(options).find((name) => Object.entries(options[name].rules).every(fits)) as RuleFields[List];
  };
  const sizes = rules.ships.filter(({ shape }) => !shape).map(({ size }) => size);
  const shapes = rules.ships.flatMap(({ shape }) => (shape ? [shape.join()] : []));
  const hasShots = rules.ships.some(({ shots }) => shots !== undefined);
  return {
    rows: String(rules.rows),
    cols: String(rules.cols),
    ships: countsShips(preset) ? String(sizes.length) : sizes.join(" "),
    shapes: [...new Set(shapes)].map((shape) => ({
      drawing: padded(shape.split(",")),
      count: String(shapes.filter((each) => each === shape).length),
    })),
    land: rules.land.join(" "),
    shipShots: hasShots ? rules.ships.map(({ shots = 1 }) => shots).join(" ") : "",
    salvoSize: String(rules.salvoSize ?? 3),
    shotLimit: String(rules.shotLimit ?? ""),
    lastRound: rules.lastRound,
    lie: chosen("lie"),
    spacing: chosen("spacing"),
    turn: chosen("turn"),
    report: chosen("report"),
    naming: chosen("naming"),
  };
}

/** The rules in which the form differs from its preset. Fields that the form hides do not count. */
export function changedRules(fields: RuleFields, preset: Preset): Result<RulesInput> {
  const ships = shipsOf(fields, preset);
  if (!ships.ok) return ships;
  const land = landOf(fields.land);
  if (!land.ok) return land;

  const turn = LISTS.turn[fields.turn].rules;
  const rules: Partial<Rules> = {
    rows: Number(fields.rows),
    cols: Number(fields.cols),
    ships: ships.value,
    land: land.value,
    salvoSize: Number(fields.salvoSize),
    shotLimit: fields.shotLimit.trim() ? Number(fields.shotLimit) : null,
    lastRound: fields.lastRound,
    ...turn,
    ...LISTS.report[turn.turn === "salvo" ? fields.report : "shot"].rules,
    ...LISTS.lie[fields.lie].rules,
    ...LISTS.spacing[fields.spacing].rules,
    ...LISTS.naming[fields.naming].rules,
  };
  const isChanged = ([rule, value]: [string, unknown]): boolean => !isSame(value, preset.rules[rule as keyof Rules]);
  return accept(Object.fromEntries(Object.entries(rules).filter(isChanged)));
}

/** The preset's own ships keep their names for as long as their part of the form is unchanged. */
function shipsOf(fields: RuleFields, preset: Preset): Result<readonly ShipClass[]> {
  const usual = fieldsOf(preset);
  const own = preset.rules.ships;
  const sizes = numbersIn(fields.ships);
  if (!sizes?.every((size) => size > 0))
    return refusal(`Give the ships as whole numbers, like ${usual.ships || "4 3 2"}.`);
  const straight =
    sizes.join(" ") === usual.ships
      ? own.filter(({ shape }) => !shape)
      : spellOutShips(countsShips(preset) && sizes.length === 1 ? Math.min(sizes[0], MAX_SHIPS + 1) : sizes);
  const shaped = isSame(fields.shapes, usual.shapes)
    ? accept(own.filter(({ shape }) => shape))
    : shapedShips(fields.shapes);
  if (!shaped.ok) return shaped;

  const ships = [...straight, ...shaped.value];
  if (ships.length === 0 || ships.length > MAX_SHIPS) return refusal(`A fleet has 1 to ${MAX_SHIPS} ships.`);
  const shots = fields.turn === "salvo" ? numbersIn(fields.shipShots) : [];
  if (!shots?.every((count) => count <= MAX_SHOTS_PER_SHIP) || ![0, ships.length].includes(shots.length)) {
    const needed = `${plural(ships.length, "number")} from 0 to ${MAX_SHOTS_PER_SHIP}`;
    return refusal(`“${LABELS.shipShots}” needs ${needed}, one for each ship, or none at all.`);
  }
  return accept(
    ships.map(({ shots: _, ...ship }, index) => ((shots[index] ?? 1) === 1 ? ship : { ...ship, shots: shots[index] })),
  );
}

function shapedShips(shapes: readonly DrawnShape[]): Result<ShipClass[]> {
  const ships: ShipClass[] = [];
  for (const [index, { drawing, count }] of shapes.entries()) {
    const shape = trimmed(drawing);
    const fault = faultInShape(shape);
    if (fault) return refusal(`Shape ${index + 1} ${fault}.`);
    if (!/^\d\d?$/.test(count)) return refusal(`Say how many ships have shape ${index + 1}.`);
    for (let copy = 0; copy < Number(count); copy++)
      ships.push({ name: `Shape ${ships.length + 1}`, size: countCells(shape), shape });
  }
  return accept(ships);
}

function landOf(text: string): Result<string[]> {
  const land: string[] = [];
  for (const word of wordsIn(text)) {
    const cell = parseCell(word, { rows: MAX_SIDE, cols: MAX_SIDE });
    if (!cell.ok) return refusal(`Give the islands as cells, like C3 D3. “${word}” is not one.`);
    land.push(formatCell(cell.value));
  }
  return accept(land);
}

/** The domain's refusals name the API's fields. This puts them in the words of the form. */
export function inFormWords(detail: string): string {
  const needsFixedSalvo = `needs a salvo of a fixed size, or no salvos`;
  const conflicts: [RegExp, string][] = [
    [/^"diagonals"/, "Ships that lie diagonally must be allowed to touch."],
    [/^"sinkings"/, `Never announcing a sinking ${needsFixedSalvo}: a smaller salvo would give it away.`],
    [/^"lastRound"/, `A last round ${needsFixedSalvo}: a sunken fleet has no shots.`],
  ];
  const labels: Readonly<Record<string, string>> = LABELS;
  return (
    conflicts.find(([pattern]) => pattern.test(detail))?.[1] ??
    detail
      .replace(/^The rule "ships\.\d+\.size"/, "A ship’s size")
      .replace(/^"land" has (\w+), but .* a board/, "The island $1 is off the board, which runs")
      .replace('this "land"', "these islands")
      .replace(/^The rule "(\w+)"( must be)(?: null or)?/, (_, rule, must) => `“${labels[rule] ?? rule}”${must}`)
  );
}

/** A shape in the top left corner of the form's square. */
export function padded(shape: readonly string[]): string[] {
  return Array.from({ length: DRAWING_SIDE }, (_, row) => (shape[row] ?? "").padEnd(DRAWING_SIDE, "."));
}

function trimmed(drawing: readonly string[]): string[] {
  const isDrawnOn = (line: string): boolean => /[^.]/.test(line);
  const lines = drawing.slice(drawing.findIndex(isDrawnOn), drawing.findLastIndex(isDrawnOn) + 1);
  const used = lines.filter(isDrawnOn);
  const left = Math.min(...used.map((line) => line.search(/[^.]/)));
  const right = Math.max(...used.map((line) => line.replace(/\.+$/, "").length));
  return lines.map((line) => line.slice(left, right));
}

function wordsIn(text: string): string[] {
  return text
    .normalize("NFKC")
    .split(/[\s,;]+/)
    .filter(Boolean);
}

/** `undefined` if anything in the text is not a whole number. */
function numbersIn(text: string): number[] | undefined {
  const words = wordsIn(text);
  return words.every((word) => /^\d+$/.test(word)) ? words.map(Number) : undefined;
}

function isSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function refusal(detail: string): Refusal {
  return refuse("invalid_rules", detail);
}
