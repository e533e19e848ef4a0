// The files that a run of the arena writes. They are opened before any game, so that a bad path costs no work.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Arena, ArenaOptions } from "../../arena/arena.ts";
import type { Bot } from "../../arena/programs/build.ts";
import { recordOf } from "../../arena/referee.ts";
import { feedbackPage } from "../../arena/report/feedback.ts";
import { Observations } from "../../arena/report/observations.ts";
import { reportPage } from "../../arena/report/report.ts";
import type { Conduct } from "../../arena/results/scoreboard.ts";
import type { Summary } from "../../arena/results/summary.ts";
import { formatCsv } from "../../competition/csv.ts";
import type { Rules } from "../../domain/rules/rules.ts";
import { openOutput, orUsageError } from "../files.ts";
import { packagePath } from "../package.ts";
import { formatGameFlags } from "./bots.ts";
import type { ArenaFlags } from "./plan.ts";

export interface Outputs extends Pick<ArenaOptions, "log"> {
  readonly save: ArenaOptions["onGame"];
  /** Writes the files that need the results, and gives a sentence on where each is. */
  finish(arena: Arena, summary: Summary): string[];
}

/** Without it, Excel misreads any name that is not plain ASCII. */
const BYTE_ORDER_MARK = "\uFEFF";

export function openOutputs(flags: ArenaFlags, bots: readonly Bot[], rules: Rules): Outputs {
  const { feedback } = flags;
  if (feedback !== undefined)
    orUsageError(`--feedback cannot make the folder ${feedback}`, () => mkdirSync(feedback, { recursive: true }));
  const [records, report, csv, log] = (["records", "report", "csv", "log"] as const).map((option) => {
    const path = flags[option];
    return path === undefined ? undefined : openOutput(`--${option}`, path);
  });
  const pages = feedback === undefined ? [] : openFeedback(feedback, bots);
  const observations = report || feedback !== undefined ? new Observations(bots.length, rules) : undefined;
  const names = bots.map(({ name }) => name);
  let recorded = 0;

  return {
    log,
    save(played, seated) {
      records?.(`${JSON.stringify(recordOf(played, `arena-${++recorded}`, Date.now()))}\n`);
      observations?.add(played, seated);
    },
    finish(arena, summary) {
      const problemOf = (name: string): string => arena.explanationsOf(names.indexOf(name)).at(0)?.detail ?? "";
      csv?.(BYTE_ORDER_MARK + formatGrades(summary, problemOf));
      if (observations) {
        const replayScript = readFileSync(packagePath("dist/lib/replay-page.js"), "utf8");
        const run = { arena, summary, names, rules, observations, replayScript, flags: formatGameFlags(flags) };
        report?.(reportPage(run));
        for (const { bot, write } of pages) write(feedbackPage(run, bots, bot));
      }
      return [
        ...(csv ? [`The standings are in ${flags.csv}`] : []),
        ...(feedback === undefined ? [] : [`Each program's feedback is in ${feedback}`]),
        ...(report ? [`The report is in ${flags.report}`] : []),
      ];
    },
  };
}

/** A file's name must be legal on any system, and differ from the others even where case is ignored. */
function openFeedback(folder: string, bots: readonly Bot[]): { bot: number; write: (page: string) => void }[] {
  const taken = new Set<string>();
  return bots.flatMap(({ name, runs }, bot) => {
    if (typeof runs === "string") return [];
    const legal = name.replace(/[\\/:*?"<>|]/g, "_");
    let stem = legal;
    for (let number = 2; taken.has(stem.toLowerCase()); number++) stem = `${legal}-${number}`;
    taken.add(stem.toLowerCase());
    return { bot, write: openOutput("--feedback", join(folder, `${stem}.html`)) };
  });
}

const CONDUCT_COLUMNS = ["skipped", "mistakes", "timeout", "crashed", "illegal", "problem"] as const;

function formatGrades({ results }: Summary, problemOf: (name: string) => string): string {
  const flat = <Row extends Conduct>(row: Row) => ({ ...row, ...row.faults, problem: problemOf(row.name) });
  if (results.mode === "round-robin")
    return formatCsv(
      ["name", "place", "share", "margin", "played", "wins", "draws", "forfeits", "shots", ...CONDUCT_COLUMNS],
      results.standings.map(flat),
    );
  return formatCsv(
    ["name", "rank", "shots", "error", "behind", "behindError", "played", "wins", ...CONDUCT_COLUMNS],
    results.standings.map((row) => ({ ...flat(row), behind: row.behind?.shots, behindError: row.behind?.error })),
  );
}
