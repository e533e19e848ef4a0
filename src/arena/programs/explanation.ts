// A fault as it is told to the bot's author: what happened, the evidence, and what to do about it.
import { relative } from "node:path";
import { escapeUnprintable } from "../../domain/format/text.ts";
import { listOf } from "../hand-ins/files.ts";
import type { BotRequest, Fault, FaultKind } from "../protocol.ts";
import { adviceOn } from "./advice.ts";
import type { Evidence } from "./bot-process.ts";
import type { Bot, BuildFailure } from "./build.ts";
import { crashExcerpt, shortened, withOwnPaths } from "./excerpt.ts";

export interface Explanation {
  readonly name: string;
  /** In a table of results, a bot that does not build counts as `crashed`. */
  readonly kind: FaultKind | "build";
  readonly detail: string;
  readonly advice: string;
  /** The last line that the bot was sent, and its type. */
  readonly request: { readonly type: BotRequest["type"]; readonly line: string } | null;
  readonly answer: string | null;
  /** The lines that show the cause, from its standard error or its compiler. */
  readonly output: readonly string[];
}

export function explainFault(bot: Bot, request: BotRequest, fault: Fault, evidence: Evidence): Explanation {
  const { requestLine: line, answer, errorOutput } = evidence;
  const { code } = bot;
  return {
    name: bot.name,
    ...fault,
    advice: adviceOn(bot, request, fault, evidence),
    // A fault between two requests belongs to the earlier one, which the bot did read.
    request: { type: JSON.parse(line).type, line },
    answer: answer === null ? null : shortened(answer),
    output: crashExcerpt(withOwnPaths(errorOutput, code ? [code.root] : []), code?.ownFiles ?? []),
  };
}

export function explainBuild({ name, code }: Bot, { detail, output }: BuildFailure): Explanation {
  const advice = !code
    ? "Hand in a folder or a zip of the bot's own sources, with the main file called run, bot or main, as in bot.py."
    : output.length > 0
      ? "Mend the compiler's first error, since the later ones often follow from it. Only the language's own library is there to use."
      : "Make sure that the bot builds and starts from its own files alone.";
  return { name, kind: "build", detail, advice, request: null, answer: null, output };
}

/** Says which file is the main one, if another could have been. */
export function describeChoice({ name, code }: Bot): string | undefined {
  if (!code?.passedOver.length) return undefined;
  return `The main file of ${name} is taken to be ${relative(code.root, code.files[0])}, and not ${listOf(code.passedOver)}.`;
}

export function outputTitle({ kind }: Explanation): string {
  return kind === "build" ? "The compiler said" : "From its standard error";
}

/** For a terminal, so control characters in the bot's own text are escaped. */
export function formatExplanation(explanation: Explanation): string {
  const { name, kind, detail, advice, request, answer, output } = explanation;
  const lines = [
    kind === "build" ? `${name} cannot play: ${detail}` : `${name} lost a game by a fault (${kind}): ${detail}`,
    ...(request ? [`  Request: ${request.line}`, `  Answer:  ${answer ?? "none"}`] : []),
    ...(output.length > 0 ? [`  ${outputTitle(explanation)}:`, ...output.map((line) => `    ${line}`)] : []),
    `  ${advice}`,
  ];
  return lines.map((line) => escapeUnprintable(line.replaceAll("\t", "    "))).join("\n");
}
