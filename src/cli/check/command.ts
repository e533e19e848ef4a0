import type { Command } from "commander";
import { type Checked, checkBot } from "../../arena/check.ts";
import { parseBot } from "../../arena/programs/bot-spec.ts";
import { formatExplanation } from "../../arena/programs/explanation.ts";
import { withDistinctNames } from "../../arena/programs/names.ts";
import { plural } from "../../domain/format/text.ts";
import { PRESETS } from "../../domain/rules/presets.ts";
import { build, type GameFlags, gameCommand, requireRunnable, sandboxingOf, unlessStopped } from "../arena/bots.ts";
import { arenaSettings } from "../arena/plan.ts";
import { usable } from "../arguments.ts";

export function addCheck(program: Command): void {
  gameCommand(program, "check")
    .summary("Say whether a bot is fit to hand in")
    .description(
      "Builds a bot and plays a few games with it. Exits with 0 if all went well, and 1 at the bot's first fault.",
    )
    .argument("<BOT>")
    .action(runCheck);
}

async function runCheck(botName: string, flags: GameFlags): Promise<void> {
  const settings = arenaSettings(flags, PRESETS[flags.preset].opponent === "none");
  const specs = withDistinctNames([usable(parseBot(botName))]);
  const [bot] = await build(specs, 1, sandboxingOf(flags, specs));
  if (!bot.code) requireRunnable(bot);
  const checked = await unlessStopped(checkBot(bot, settings, { moveMs: flags.moveMs, retries: flags.retries }));

  const { games, slowestMs, explanation } = checked;
  process.exitCode = explanation ? 1 : 0;
  if (flags.json) console.log(JSON.stringify(verdictOf(bot.name, checked)));
  else if (explanation) console.log(`${formatExplanation(explanation)}\n\n${bot.name} is not ready to hand in.`);
  else
    console.log(
      `${bot.name} is fit to hand in. It played ${plural(games, "game")} of ${flags.preset} without a fault.\n` +
        `Once it had started, its slowest answer took ${slowestMs} ms of the ${flags.moveMs} allowed.`,
    );
}

/** What `--json` prints. */
function verdictOf(name: string, { games, slowestMs, explanation }: Checked): object {
  const fault = explanation && {
    kind: explanation.kind,
    request: explanation.request?.type ?? null,
    answer: explanation.answer,
    detail: [explanation.detail, ...explanation.output].join("\n"),
    advice: explanation.advice,
  };
  return { ok: !fault, name, games, slowestMs, fault };
}
