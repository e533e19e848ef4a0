import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { Arena } from "../../arena/arena.ts";
import { killAllGroups } from "../../arena/process-group.ts";
import { recordOf } from "../../arena/referee.ts";
import { Observations } from "../../arena/report/observations.ts";
import { reportPage } from "../../arena/report/report.ts";
import { summarize } from "../../arena/summary.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import {
  BOT_HELP,
  PRESETS_HELP,
  parseMoveMs,
  parsePreset,
  parseRulesOption,
  RULES_HELP,
  wholeNumber,
} from "../arguments.ts";
import { openOutput } from "../files.ts";
import { packagePath } from "../package.ts";
import { stopSignal } from "../signals.ts";
import { formatCross, formatTable } from "../table.ts";
import { type ArenaFlags, planOf } from "./plan.ts";
import { Progress } from "./progress.ts";

export function addArena(program: Command): void {
  program
    .command("arena")
    .summary("Measure bots, or play them against each other")
    .description("Measures one bot, or plays two or more against each other. It needs no server.")
    .argument("<BOT...>")
    .option("--preset <PRESET>", "The game to play", parsePreset, "classic")
    .option("--rules <JSON>", RULES_HELP, parseRulesOption)
    .option("--measure", "Have several bots each shoot at the same fleets")
    .option(
      "--games <N>",
      "For each pair (default 100), or each measured bot (default 1000)",
      wholeNumber("--games", 1, 100_000_000),
    )
    .option("--fleets <KIND>", "What measured bots shoot at: uniform, apart, edges, human, or a file of layouts")
    .option("--seed <SEED>", "Repeat a run's fleets and the levels' shots")
    .option("--move-ms <N>", "The time for an answer", parseMoveMs, 1000)
    .option("--jobs <N>", "Games at once", wholeNumber("--jobs", 1, 256), availableParallelism())
    .option("--json", "Print only JSON")
    .option("--records <FILE>", "Save every game, one a line")
    .option("--report <FILE>", "Save a page with plots and replays")
    .option("--log <FILE>", "Save every request, answer and line of standard error")
    .addHelpText("after", BOT_HELP + PRESETS_HELP)
    .action(runArena);
}

async function runArena(botNames: string[], flags: ArenaFlags): Promise<void> {
  const plan = planOf(botNames, flags);
  const { rules } = plan.settings;
  const [records, report, log] = (["records", "report", "log"] as const).map((option) => {
    const path = flags[option];
    return path === undefined ? undefined : openOutput(`--${option}`, path);
  });
  const observations = new Observations(plan.bots.length, rules);
  let recorded = 0;
  const arena = new Arena({
    ...plan,
    moveMs: flags.moveMs,
    jobs: flags.jobs,
    threadFile: packagePath("dist/lib/level-thread.js"),
    log,
    explain: (text) => progress.say(text),
    onGame(played, bots) {
      records?.(`${JSON.stringify(recordOf(played, `arena-${++recorded}`, Date.now()))}\n`);
      if (report) observations.add(played, bots);
    },
  });
  const progress = new Progress(arena);
  const status = await Promise.race([stopSignal(), arena.run().then(() => 0)]).finally(() => progress.stop());

  // Nothing awaits from here on, so a game that is cut short does not count as a crash.
  arena.halt();
  killAllGroups();
  process.exitCode = status;
  console.log(flags.json ? JSON.stringify(arena.results()) : formatResults(arena));
  if (!report) return;
  const replayScript = readFileSync(packagePath("dist/lib/replay-page.js"), "utf8");
  report(reportPage({ arena, names: plan.bots.map(({ name }) => name), rules, observations, replayScript }));
  if (!flags.json) console.log(`\nThe report is in ${escapeUnprintable(String(flags.report))}`);
}

function formatResults(arena: Arena): string {
  const results = arena.results();
  const { title, rows, legend, verdict } = summarize(results, arena.scoreboard);
  const names = results.standings.map(({ name }) => name);
  return [
    escapeUnprintable(title) +
      (arena.done < arena.total ? `. Stopped after ${arena.done} of ${arena.total} games.` : ""),
    formatTable(rows, 1, rows[0].length - 1),
    results.mode === "round-robin" && names.length > 2 && formatCross(names, results.cross),
    `${legend}\n${verdict}`.trim(),
  ]
    .filter(Boolean)
    .join("\n\n");
}
