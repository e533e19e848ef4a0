// A fault as it is told to the bot's author: what happened, the evidence, and what to do about it.
import { escapeUnprintable } from "../../domain/format/text.ts";
import type { BotRequest, Fault, FaultKind } from "../protocol.ts";
import { adviceOn } from "./advice.ts";
import type { Evidence } from "./bot-process.ts";
import type { Bot, BuildFailure } from "./build.ts";

export interface Explanation {
  readonly name: string;
  /** In a table of results, a bot that does not build counts as `crashed`. */
  readonly kind: FaultKind | "build";
  readonly detail: string;
  readonly advice: string;
  /** The last line that the bot was sent, and its type. */
  readonly request: { readonly type: BotRequest["type"]; readonly line: string } | null;
  readonly answer: string | null;
  /** The last lines of its standard error, or the first lines from its compiler. */
  readonly output: readonly string[];
}

const SHOWN_CHARS = 1500;
const SHOWN_LINES = 12;

export function explainFault(bot: Bot, request: BotRequest, fault: Fault, evidence: Evidence): Explanation {
  const { requestLine: line, answer, errorOutput } = evidence;
  return {
    name: bot.name,
    ...fault,
    advice: adviceOn(bot, request, fault, evidence),
    // A fault between two requests belongs to the earlier one, which the bot did read.
    request: { type: JSON.parse(line).type, line },
    answer: answer === null ? null : shortened(answer),
    output: linesOf(errorOutput).slice(-SHOWN_LINES),
  };
}

export function explainBuild({ name, source }: Bot, { detail, output }: BuildFailure): Explanation {
  const advice =
    source.type === "nothing"
      ? "Put the bot's main file directly in its folder, and call it run, bot or main, as in bot.py."
      : output
        ? "Mend the compiler's first error, since the later ones often follow from it. Only the language's own library is there to use."
        : "Make sure that the bot builds and starts from its own files alone.";
  const shown = linesOf(output).slice(0, SHOWN_LINES);
  return { name, kind: "build", detail, advice, request: null, answer: null, output: shown };
}

export function outputTitle({ kind }: Explanation): string {
  return kind === "build" ? "The compiler said" : "The end of its standard error";
}

/** For a terminal, so control characters in the bot's own text are escaped. */
export function formatExplanation(explanation: Explanation): string {
  const { name, kind, detail, advice, request, answer, output } = explanation;
  const lines = [
    kind === "build" ? `${name} cannot play: ${detail}` : `${name} lost a game by a fault (${kind}): ${detail}`,
    ...(request ? [`  Request: ${shortened(withoutRules(request.line))}`, `  Answer:  ${answer ?? "none"}`] : []),
    ...(output.length > 0 ? [`  ${outputTitle(explanation)}:`, ...output.map((line) => `    ${line}`)] : []),
    `  ${advice}`,
  ];
  return lines.map((line) => escapeUnprintable(line.replaceAll("\t", "    "))).join("\n");
}

/** The rules are the same in every request, and would push the grid out of sight. */
function withoutRules(line: string): string {
  return JSON.stringify({ ...JSON.parse(line), rules: "…" });
}

function shortened(text: string): string {
  return text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text;
}

function linesOf(text: string): string[] {
  return text.trim() ? text.trimEnd().split(/\r?\n/) : [];
}
