// What a shot did and what is told of it are two types, and `tell` is the only way from the first to the second.
import type { Rules } from "../rules/rules.ts";

export const SHOT_RESULTS = ["miss", "hit", "sunk", "unknown"] as const;

export type ShotResult = (typeof SHOT_RESULTS)[number];

/** What is told of a whole salvo under `report: "salvo"`. Names are in the rules' order, not the shots'. */
export interface SalvoTotals {
  readonly size: number;
  readonly hits: number;
  /** A name for each hit under `nameOnHit`, and otherwise none. */
  readonly ships: readonly string[];
  /** An entry for each sinking that is told, which is `null` where sinkings are unnamed. */
  readonly sunk: readonly (string | null)[];
}

/** What everyone is told of one shot. */
export interface Report {
  readonly at: string;
  readonly result: ShotResult;
  readonly ship: string | null;
  /** On the last shot of a salvo that is told as totals. */
  readonly salvo?: SalvoTotals;
  /** A report never has this field, so a `TrueShot` does not compile where a report is wanted. */
  readonly told?: never;
}

/** What one shot really did. It is a secret until the game ends. */
export interface TrueShot {
  readonly at: string;
  readonly result: Exclude<ShotResult, "unknown">;
  /** The ship that it sank, or under `nameOnHit` the one that it hit. */
  readonly ship: string | null;
  /** What was told of it, where the rules hide some of the truth. The log keeps both. */
  readonly told?: Omit<Report, "at" | "told">;
}

/** Whether these rules ever tell less than a shot did. */
export function hidesResults({ report, sinkings }: Pick<Rules, "report" | "sinkings">): boolean {
  return report === "salvo" || sinkings !== "named";
}

/** Adds to each of a move's shots what the rules tell of it, where they hide some of the truth. */
export function tell(shots: readonly TrueShot[], rules: Rules): readonly TrueShot[] {
  if (!hidesResults(rules)) return shots;
  if (rules.report === "shot") {
    const sinking = rules.sinkings === "silent" ? "hit" : "sunk";
    return shots.map((shot) => ({
      ...shot,
      told: { result: shot.result === "sunk" ? sinking : shot.result, ship: null },
    }));
  }
  const salvo = totalsOf(shots, rules);
  const result = salvo.hits === 0 ? "miss" : salvo.hits === salvo.size ? "hit" : "unknown";
  return shots.map((shot, index) => ({
    ...shot,
    told: index === shots.length - 1 ? { result, ship: null, salvo } : { result, ship: null },
  }));
}

function totalsOf(shots: readonly TrueShot[], { ships, nameOnHit, sinkings }: Rules): SalvoTotals {
  const namesIn = (some: readonly TrueShot[]): string[] =>
    ships.flatMap(({ name }) => some.filter(({ ship }) => ship === name).map(() => name));
  const hits = shots.filter(({ result }) => result !== "miss");
  const sunk = namesIn(shots.filter(({ result }) => result === "sunk"));
  return {
    size: shots.length,
    hits: hits.length,
    ships: nameOnHit ? namesIn(hits) : [],
    sunk: sinkings === "named" ? sunk : sinkings === "unnamed" ? sunk.map(() => null) : [],
  };
}

/** What was told of a shot, copied field by field so that nothing else comes with it. */
export function reportOf(shot: TrueShot | Report): Report {
  const { result, ship, salvo }: Omit<Report, "at" | "told"> = shot.told ?? shot;
  return salvo ? { at: shot.at, result, ship, salvo } : { at: shot.at, result, ship };
}

/** Groups one seat's reports as they were told: a salvo with totals together, and any other shot alone. */
export function groupAsTold<Told extends Report>(
  reports: readonly Told[],
  { report }: Pick<Rules, "report">,
): Told[][] {
  const groups: Told[][] = [];
  for (const [index, each] of reports.entries()) {
    if (index === 0 || report === "shot" || reports[index - 1].salvo) groups.push([]);
    groups[groups.length - 1].push(each);
  }
  return groups;
}
