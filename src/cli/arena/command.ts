import { availableParallelism } from "node:os";
import type { Command } from "commander";
import { Arena } from "../../arena/arena.ts";
import { formatExplanation } from "../../arena/programs/explanation.ts";
import { killAllGroups } from "../../arena/programs/process-group.ts";
import { type Summary, summarize } from "../../arena/results/summary.ts";
import { escapeUnprintable } from "../../domain/format/text.ts";
import { wholeNumber } from "../arguments.ts";
import { packagePath } from "../package.ts";
import { stopSignal } from "../signals.ts";
import { formatCross, formatTable } from "../table.ts";
import { build, gameCommand, LOG_OPTION, requireRunnable, sandboxingOf } from "./bots.ts";
import { openOutputs } from "./outputs.ts";
import { type ArenaFlags, planOf } from "./plan.ts";
import { Progress } from "./progress.ts";

/** A wider cross table would wrap in a terminal, so it is left to the report. */
const MAX_CROSS_COLUMNS = 16;

export function addArena(program: Command): void {
  gameCommand(program, "arena")
    .summary("Measure bots, or play them against each other")
    .description("Measures one bot, or plays two or more against each other. It needs no server.")
    .argument("<BOT...>")
    .option("--measure", "Have several bots each shoot at the same fleets")
    .option(
      "--games <N>",
      "For each pair (default 100), or each measured bot (default 1000)",
      wholeNumber("--games", 1, 100_000_000),
    )
    .option("--fleets <KIND>", "What measured bots shoot at: uniform, apart, edges, human, or a file of layouts")
    .option("--seed <SEED>", "Repeat a run's fleets and the levels' shots")
    .option("--jobs <N>", "Games at once", wholeNumber("--jobs", 1, 256), availableParallelism())
    .option("--csv <FILE>", "Save the standings for a grade book")
    .option("--feedback <DIR>", "Save a page for each program's author")
    .option("--records <FILE>", "Save every game that was played, one a line")
    .option("--report <FILE>", "Save a page with plots and replays")
    .addOption(LOG_OPTION)
    .action(runArena);
}

async function runArena(botNames: string[], flags: ArenaFlags): Promise<void> {
  const { specs, warnings, ...plan } = planOf(botNames, flags);
  for (const warning of warnings) console.error(escapeUnprintable(warning));
  const { moveMs, retries, jobs } = flags;
  const files = (["fleets", "csv", "feedback", "records", "report", "log"] as const).flatMap(
    (option) => flags[option] ?? [],
  );
  const bots = await build(specs, jobs, sandboxingOf(flags, specs, files));
  if (bots.length === 1) requireRunnable(bots[0]);
  const { log, save, finish } = openOutputs(flags, bots, plan.settings.rules);
  const progress = new Progress();
  const arena: Arena = new Arena({
    ...{ ...plan, log, bots, moveMs, retries, jobs },
    threadFile: packagePath("dist/lib/level-thread.js"),
    onGame(played, seated) {
      save(played, seated);
      progress.update(arena.done);
    },
    onExplained: (explanation) => progress.say(formatExplanation(explanation)),
  });
  progress.start(arena.total, arena.done);
  const status = await Promise.race([stopSignal(), arena.run().then(() => 0)]).finally(() => progress.stop());

  // Nothing awaits from here on, so a game that is cut short does not count as a crash.
  arena.halt();
  killAllGroups();
  process.exitCode = status;
  const summary = summarize(arena);
  // The files come first, since a reader such as `head` ends the command as soon as it has seen enough.
  const written = finish(arena, summary).map(escapeUnprintable);
  if (flags.json) console.log(JSON.stringify(arena.results()));
  else console.log([...formatSummary(summary), written.join("\n")].filter(Boolean).join("\n\n"));
}

function formatSummary({ title, results, rows, legend, verdict }: Summary): string[] {
  const names = results.standings.map(({ name }) => name);
  const hasCross = results.mode === "round-robin" && names.length > 2 && names.length <= MAX_CROSS_COLUMNS;
  return [
    escapeUnprintable(title),
    formatTable(rows, 1, rows[0].length - 1),
    hasCross ? formatCross(names, results.cross) : "",
    [...legend, verdict].join("\n").trim(),
  ];
}
