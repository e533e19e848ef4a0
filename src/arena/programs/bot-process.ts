import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { constants } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { quote } from "../../domain/format/text.ts";
import type { BotRequest, Fault, PreviousGame, Refused } from "../protocol.ts";
import { describeLimit, type Limit, type Limits, LimitWatch, limitBlamedIn } from "../sandbox/limits.ts";
import { killGroup, type Program, startGroup } from "./process-group.ts";
import { RequestWriter } from "./request-writer.ts";

export interface ProcessOptions {
  readonly moveMs: number;
  /** The starting allowance: time beyond `moveMs`, to be spent on any answers up to its first `fire`. */
  readonly startMs: number;
  /** Is told each request (>), answer (<) and piece of standard error (!). */
  readonly log?: (direction: ">" | "<" | "!", text: string) => void;
}

/** One line of output, or the fault that came in its place. */
export type Reply = { readonly line: string } | { readonly fault: Fault };

/** What a process last read and wrote, from which a person can see why it failed. */
export interface Evidence {
  readonly requestLine: string;
  /** Its answer to that request, or as much of one as it wrote. */
  readonly answer: string | null;
  /** A line that came when no answer was due. */
  readonly extraLine: string | null;
  readonly errorOutput: string;
  /** How many answers it has given in its life. */
  readonly answers: number;
  /** Its exit status or the signal that ended it, if it ended by itself. */
  readonly ending: number | string | null;
  /** The limit of its sandbox that it passed. */
  readonly limit?: Limit;
  readonly times: Times;
}

/** How long a process took over the answers that came after its start. */
export interface Times {
  readonly limitMs: number;
  answers: number;
  totalMs: number;
  slowestMs: number;
}

/** How long a process may take to finish after the end of its input. */
const STOP_MS = 1000;
/** How long the pipes of a process that has ended are given to empty. Its children may hold them open for ever. */
const DRAIN_MS = 100;
const MAX_ANSWER_BYTES = 16 * 1024;
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;
/** Enough to reach back over the stack that Java prints when it overflows. */
const KEPT_ERROR_CHARS = 200_000;
/** For each request, so that a flood cannot fill the disk. */
const MAX_LOGGED_ERROR_CHARS = 1024 * 1024;

/** One running bot: its pipes and its clock. It is asked one thing at a time, and after a fault it is of no more use. */
export class BotProcess {
  /** The last game that it played out, and against whom. */
  previous: { readonly opponent: string; readonly game: PreviousGame } | undefined;
  /** It has yet to answer its first `fire`, so it still has what is left of its starting allowance. */
  isStarting = true;
  readonly times: Times;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #options: ProcessOptions;
  readonly #limits: Limits | undefined;
  readonly #watch: LimitWatch | undefined;
  readonly #writer = new RequestWriter();
  readonly #exited: Promise<string>;
  readonly #closed: Promise<unknown>;
  #due: { readonly isFire: boolean; readonly since: number; readonly settle: (reply: Reply) => void } | undefined;
  #fault: Fault | undefined;
  #limit: Limit | undefined;
  #allowanceMs: number;
  #timer: NodeJS.Timeout | undefined;
  #timerMs = 0;
  #requestLine: Buffer | undefined;
  #answer: string | null = null;
  #extraLine: string | null = null;
  #answers = 0;
  #ending: Evidence["ending"] = null;
  #unfinishedLine = "";
  #bytesSinceAnswer = 0;
  #errorOutput = "";
  #errorChars = 0;

  constructor(program: Program, options: ProcessOptions) {
    const child = startGroup(program);
    this.#child = child;
    this.#options = options;
    this.#allowanceMs = options.startMs;
    this.times = { limitMs: options.moveMs, answers: 0, totalMs: 0, slowestMs: 0 };
    this.#limits = program.limits;
    this.#watch = program.limits && this.#watchOver(program.limits);
    this.#closed = new Promise((resolve) => child.on("close", resolve));
    this.#exited = new Promise((resolve) => {
      child.on("error", ({ message }) => resolve(`It could not be started: ${message}.`));
      child.on("exit", (code, ownSignal) => {
        const signal = ownSignal ?? (program.limits && signalBehind(code));
        if (!this.#fault) this.#ending = signal ?? code;
        resolve(signal ? `It was ended by ${signal}.` : `It exited with status ${code}.`);
      });
    });
    // A write fails only if the bot has stopped reading, which shows as a crash or a timeout.
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.#readOutput(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#readErrorOutput(text));
    child.stdout.on("end", () => void this.#crash());
    void this.#exited.then(() => this.#crash());
  }

  ask(request: BotRequest, refused?: Refused): Promise<Reply> {
    if (this.#child.stdin.writableLength > MAX_UNREAD_BYTES)
      this.#fail({ kind: "timeout", detail: "It does not read its input." });
    const previous = this.previous?.opponent === request.opponent ? this.previous.game : null;
    const line = this.#writer.lineOf(request, previous, refused);
    if (this.#fault) {
      this.#requestLine ??= line;
      return Promise.resolve({ fault: this.#fault });
    }
    this.#requestLine = line;
    this.#answer = null;
    this.#errorChars = 0;
    this.#child.stdin.write(line);
    this.#options.log?.(">", line.toString());
    this.#startClock();
    return new Promise((settle) => {
      this.#due = { isFire: request.type === "fire", since: performance.now(), settle };
    });
  }

  /** Ends it and its children at once. */
  async kill(): Promise<Evidence> {
    clearTimeout(this.#timer);
    killGroup(this.#child);
    await Promise.race([this.#closed, sleep(DRAIN_MS)]);
    for (const pipe of [this.#child.stdin, this.#child.stdout, this.#child.stderr]) pipe.destroy();
    return {
      requestLine: this.#requestLine?.toString().trimEnd() ?? "",
      answer: this.#answer ?? (this.#unfinishedLine.trim() || null),
      extraLine: this.#extraLine,
      errorOutput: this.#errorOutput,
      answers: this.#answers,
      ending: this.#ending,
      limit: this.#limit,
      times: this.times,
    };
  }

  /** Gives it the end of its input, and a moment to finish. */
  async stop(): Promise<void> {
    this.#child.stdin.end();
    await Promise.race([this.#closed, sleep(STOP_MS)]);
    await this.kill();
  }

  /** One timer is used again for as long as the limit stays the same, which is cheaper than a new one for each move. */
  #startClock(): void {
    const ms = this.#options.moveMs + Math.ceil(this.#allowanceMs);
    if (ms === this.#timerMs) return void this.#timer?.refresh();
    clearTimeout(this.#timer);
    this.#timerMs = ms;
    this.#timer = setTimeout(() => {
      const due = this.#due;
      // Other games may have kept the arena busy, so output that is waiting to be read comes first.
      setImmediate(() => {
        if (due && due === this.#due) this.#fail({ kind: "timeout", detail: `It gave no answer in ${ms} ms.` });
      });
    }, ms);
  }

  #stopClock(ms: number, isFire: boolean): void {
    if (!this.isStarting) {
      this.times.answers++;
      this.times.totalMs += ms;
      this.times.slowestMs = Math.max(this.times.slowestMs, ms);
    }
    if (isFire) this.isStarting = false;
    const overrun = Math.max(0, ms - this.#options.moveMs);
    this.#allowanceMs = this.isStarting ? Math.max(0, this.#allowanceMs - overrun) : 0;
  }

  #readOutput(text: string): void {
    // A short run can be over between two checks, so what a bot took as it started is always measured.
    if (this.isStarting) this.#watch?.check();
    if (this.#fault) return;
    this.#bytesSinceAnswer += Buffer.byteLength(text);
    const pieces = (this.#unfinishedLine + text).split("\n");
    this.#unfinishedLine = pieces.pop() ?? "";
    // Trimming drops a byte order mark and a carriage return too.
    const lines = pieces.map((piece) => piece.trim()).filter(Boolean);
    const due = this.#due;
    if (lines.length > 0) this.#options.log?.("<", lines.slice(0, 2).join("\n"));
    if (due && lines.length > 0) this.#answer = lines[0];
    this.#extraLine = lines[due ? 1 : 0] ?? null;
    if (this.#extraLine !== null)
      this.#fail({ kind: "illegal", detail: `It wrote ${quote(this.#extraLine)} when no answer was due.` });
    else if (this.#bytesSinceAnswer > MAX_ANSWER_BYTES + "\r\n".length)
      this.#fail({ kind: "illegal", detail: "Its answer is over 16 KiB." });
    else if (due && lines.length > 0) {
      this.#due = undefined;
      this.#bytesSinceAnswer = 0;
      this.#answers++;
      this.#stopClock(performance.now() - due.since, due.isFire);
      due.settle({ line: lines[0] });
    }
  }

  #readErrorOutput(text: string): void {
    this.#errorOutput += text;
    if (this.#errorOutput.length > 2 * KEPT_ERROR_CHARS) this.#errorOutput = this.#errorOutput.slice(-KEPT_ERROR_CHARS);
    if (this.#errorChars > MAX_LOGGED_ERROR_CHARS) return;
    this.#errorChars += text.length;
    this.#options.log?.("!", this.#errorChars > MAX_LOGGED_ERROR_CHARS ? `${text}\n(The rest is left out.)\n` : text);
  }

  async #crash(): Promise<void> {
    await Promise.race([this.#closed, sleep(DRAIN_MS)]);
    const limit = this.#ending === "SIGXFSZ" ? "disk" : this.#ending ? limitBlamedIn(this.#errorOutput) : undefined;
    if (limit) this.#passLimit(limit);
    this.#fail({ kind: "crashed", detail: await Promise.race([this.#exited, "It closed its output."]) });
  }

  #watchOver(limits: Limits): LimitWatch {
    let answersSeen = 0;
    const isBusy = (): boolean => {
      const hasAnswered = answersSeen < this.#answers;
      answersSeen = this.#answers;
      return hasAnswered || this.#due !== undefined;
    };
    return new LimitWatch(this.#child, limits, (limit) => this.#passLimit(limit), isBusy);
  }

  #passLimit(limit: Limit): void {
    if (this.#fault || !this.#limits) return;
    this.#limit = limit;
    this.#fail({ kind: "crashed", detail: `It passed the limit of ${describeLimit(limit, this.#limits)}.` });
  }

  /** A fault that comes while no answer is due is given as the reply to the next request. */
  #fail(fault: Fault): void {
    this.#fault ??= fault;
    killGroup(this.#child);
    this.#due?.settle({ fault: this.#fault });
    this.#due = undefined;
  }
}

/** When a signal ends the program in it, a sandbox exits with 128 and that signal's number. */
function signalBehind(status: number | null): string | undefined {
  return Object.entries(constants.signals).find(([, number]) => 128 + number === status)?.[0];
}
