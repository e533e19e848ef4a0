import { escapeUnprintable } from "../../domain/format/text.ts";
import {
  type Answer,
  type BotRequest,
  type Fault,
  type FaultKind,
  type PreviousGame,
  parseAnswer,
  type Refused,
  type SeatedBot,
} from "../protocol.ts";
import { BotProcess } from "./bot-process.ts";
import { type Bot, type BuildFailure, isBuildFailure } from "./build.ts";
import { type Explanation, explainBuild, explainFault } from "./explanation.ts";
import type { Program } from "./process-group.ts";

/** After this many in a row, a bot is given up on. */
export const MAX_FAULTS_IN_A_ROW = 5;
const START_MS = 10_000;

export interface PoolOptions {
  readonly moveMs: number;
  /** A new process's starting allowance, if it is not the usual one. */
  readonly startMs?: number;
  /** How many times a move an answer that is refused is asked for again. */
  readonly retries: number;
  /** Takes whole lines for the `--log` file. */
  readonly log?: (lines: string) => void;
  /** Is told of a bot's first fault of each kind. */
  readonly onExplained?: (explanation: Explanation) => void;
}

/** One bot's processes. Each plays one game at a time, and many in a row. */
export class ProcessPool {
  /** The bot's first fault of each kind. */
  readonly explanations = new Map<FaultKind, Explanation>();
  /** The refused answers that were asked for again. */
  mistakes = 0;
  slowestMs = 0;
  readonly #bot: Bot;
  readonly #program: Program | BuildFailure;
  readonly #options: PoolOptions;
  readonly #idle: BotProcess[] = [];
  #started = 0;
  #running = 0;
  #keptStarted = 0;
  /** How many processes in a row have timed out before their first shot. */
  #hungStarts = 0;

  constructor(bot: Bot, program: Program | BuildFailure, options: PoolOptions) {
    this.#bot = bot;
    this.#program = program;
    this.#options = options;
    if (isBuildFailure(program)) this.#explain("crashed", explainBuild(bot, program));
  }

  /** Starts this many processes ahead of their games, and replaces any that a fault ends. */
  keepStarted(count: number): void {
    const program = this.#program;
    this.#keptStarted = count;
    while (this.#running < count && !isBuildFailure(program)) this.#idle.unshift(this.#start(program));
  }

  /** A process for one game. It is the one that last played this opponent if that is free, as it may have learnt something. */
  sit(opponent: string | null): SeatedBot {
    const program = this.#program;
    if (isBuildFailure(program)) return { ask: () => ({ fault: { kind: "crashed", detail: program.detail } }) };
    const choice = this.#idle.findLastIndex(({ previous }) => previous?.opponent === opponent);
    const process = this.#idle.splice(choice, 1).at(0) ?? this.#start(program);
    let isHeld = true;
    return {
      ask: async (request) => {
        const answer = await this.#ask(process, request);
        this.slowestMs = Math.max(this.slowestMs, process.times.slowestMs);
        if ("fault" in answer && isHeld) {
          isHeld = false;
          await this.#discard(process, request, answer.fault);
        }
        return answer;
      },
      leave: (game?: PreviousGame) => {
        if (!isHeld) return;
        isHeld = false;
        if (game && opponent !== null) process.previous = { opponent, game };
        this.#idle.push(process);
      },
    };
  }

  /** Ends the processes that are not in a game, except for `spared` of them. */
  async stop(spared = 0): Promise<void> {
    const stopping = this.#idle.splice(spared);
    this.#running -= stopping.length;
    await Promise.all(stopping.map((process) => process.stop()));
  }

  async #ask(process: BotProcess, request: BotRequest): Promise<Answer> {
    let refused: Refused | undefined;
    for (let retries = this.#options.retries; ; retries--) {
      const reply = await process.ask(request, refused);
      if ("fault" in reply) return reply;
      if (!process.isStarting) this.#hungStarts = 0;
      const answer = parseAnswer(reply.line, request);
      if (answer.ok) return { value: answer.value };
      if (retries === 0) return { fault: { kind: "illegal", detail: answer.detail } };
      this.mistakes++;
      refused = { answer: reply.line, detail: answer.detail };
    }
  }

  #start(program: Program): BotProcess {
    const { moveMs, startMs: allowance = START_MS, log } = this.#options;
    const label = `${this.#bot.name}#${++this.#started}`;
    const logLines = (direction: string, text: string): void => {
      const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
      log?.(
        lines.map((line) => `${label} ${direction} ${escapeUnprintable(line.replaceAll("\t", "    "))}\n`).join(""),
      );
    };
    // A bot that always hangs would otherwise hold a class's run up for a minute against each opponent.
    const startMs = this.#hungStarts < MAX_FAULTS_IN_A_ROW ? allowance : 0;
    this.#running++;
    return new BotProcess(program, { moveMs, startMs, log: log && logLines });
  }

  async #discard(process: BotProcess, request: BotRequest, fault: Fault): Promise<void> {
    if (fault.kind === "timeout" && process.isStarting) this.#hungStarts++;
    const evidence = await process.kill();
    this.#running--;
    this.keepStarted(this.#keptStarted);
    if (!this.explanations.has(fault.kind))
      this.#explain(fault.kind, explainFault(this.#bot, request, fault, evidence));
  }

  #explain(kind: FaultKind, explanation: Explanation): void {
    this.explanations.set(kind, explanation);
    this.#options.onExplained?.(explanation);
  }
}
