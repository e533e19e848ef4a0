import { escapeUnprintable } from "../domain/format/text.ts";
import { BotProcess, type Evidence } from "./bot-process.ts";
import type { Program } from "./bot-spec.ts";
import type { Fault, FaultKind } from "./protocol.ts";

/** After this many in a row, a bot is given up on. */
export const MAX_FAULTS_IN_A_ROW = 5;

export interface PoolOptions {
  readonly moveMs: number;
  /** Takes whole lines for the `--log` file. */
  readonly log?: (lines: string) => void;
  /** Takes the explanation of a bot's first fault of each kind. */
  readonly explain: (text: string) => void;
}

const USUAL_CAUSES: Readonly<Record<FaultKind, string>> = {
  timeout:
    "The usual cause is output that was not flushed, or has no newline. If the bot needs longer, raise --move-ms.",
  crashed: "The usual cause is an error of its own, or stopping after one answer. It must answer until its input ends.",
  illegal: "The usual cause is debug text on standard output, which is for answers alone. Use standard error for that.",
};
const SHOWN_CHARS = 1500;
const SHOWN_ERROR_LINES = 12;

/** One bot's processes. Each plays one game at a time, and many in a row. */
export class ProcessPool {
  readonly explanations = new Map<FaultKind, string>();
  readonly #name: string;
  readonly #program: Program;
  readonly #options: PoolOptions;
  readonly #idle: BotProcess[] = [];
  #started = 0;

  constructor(name: string, program: Program, options: PoolOptions) {
    this.#name = name;
    this.#program = program;
    this.#options = options;
  }

  /** Prefers the process that last played this opponent, which may have learnt something. */
  take(opponent: string | null): BotProcess {
    const [idle] = this.#idle.splice(
      this.#idle.findLastIndex(({ previous }) => previous?.opponent === opponent),
      1,
    );
    if (idle) return idle;
    const { moveMs, log } = this.#options;
    const label = `${this.#name}#${++this.#started}`;
    const logLines = (direction: string, text: string): void => {
      const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
      log?.(
        lines.map((line) => `${label} ${direction} ${escapeUnprintable(line.replaceAll("\t", "    "))}\n`).join(""),
      );
    };
    return new BotProcess(this.#program, { moveMs, log: log && logLines });
  }

  /** After a game. A process that made a fault is ended, and the next game gets a new one. */
  async giveBack(process: BotProcess, fault: Fault | null): Promise<void> {
    if (!fault) return void this.#idle.push(process);
    const evidence = await process.kill();
    if (this.explanations.has(fault.kind)) return;
    const text = explanationOf(this.#name, fault, evidence);
    this.explanations.set(fault.kind, text);
    this.#options.explain(text);
  }

  async stop(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map((process) => process.stop()));
  }
}

function explanationOf(name: string, { kind, reason }: Fault, { request, answer, errorOutput }: Evidence): string {
  const shown = (text: string): string => (text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text);
  const errorLines = errorOutput.trim() ? errorOutput.trimEnd().split(/\r?\n/).slice(-SHOWN_ERROR_LINES) : [];
  return [
    `${name} lost a game by a fault (${kind}): ${reason}`,
    `  Request: ${shown(request)}`,
    `  Answer:  ${answer === null ? "none" : shown(answer)}`,
    ...(errorLines.length > 0 ? ["  The end of its standard error:", ...errorLines.map((line) => `    ${line}`)] : []),
    `  ${USUAL_CAUSES[kind]}`,
  ]
    .map((line) => escapeUnprintable(line.replaceAll("\t", "    ")))
    .join("\n");
}
