import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { quote } from "../domain/format/text.ts";
import type { Program } from "./bot-spec.ts";
import { killGroup, startGroup } from "./process-group.ts";
import { type Answer, type BotRequest, type Fault, illegal, type PreviousGame, parseAnswer } from "./protocol.ts";
import { RequestWriter } from "./request-writer.ts";

export interface ProcessOptions {
  readonly moveMs: number;
  /** Is told each request (>), answer (<) and piece of standard error (!). */
  readonly log?: (direction: ">" | "<" | "!", text: string) => void;
}

/** What a person needs to see why a bot failed. */
export interface Evidence {
  readonly request: string;
  readonly answer: string | null;
  readonly errorOutput: string;
}

const START_MS = 10_000;
const FAREWELL_MS = 1000;
/** How long the pipes of a process that has ended are given to empty. Its children may hold them open for ever. */
const DRAIN_MS = 100;
const MAX_ANSWER_BYTES = 16 * 1024;
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;
const KEPT_ERROR_CHARS = 2000;
/** For each request, so that a flood cannot fill the disk. */
const MAX_LOGGED_ERROR_CHARS = 1024 * 1024;

/** One running bot, which is asked one thing at a time. After a fault it is of no more use. */
export class BotProcess {
  /** The last game that it played out, and against whom. */
  previous: { readonly opponent: string; readonly game: PreviousGame } | undefined;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #options: ProcessOptions;
  readonly #writer = new RequestWriter();
  readonly #exited: Promise<string>;
  readonly #closed: Promise<unknown>;
  #due: { readonly request: BotRequest; readonly settle: (answer: Answer) => void } | undefined;
  #fault: Fault | undefined;
  #timer: NodeJS.Timeout | undefined;
  #asked = 0;
  #request = "";
  #answer: string | null = null;
  #partial = "";
  #bytesSinceAnswer = 0;
  #errorOutput = "";
  #errorChars = 0;

  constructor(program: Program, options: ProcessOptions) {
    const child = startGroup(program);
    this.#child = child;
    this.#options = options;
    this.#closed = new Promise((resolve) => child.on("close", resolve));
    this.#exited = new Promise((resolve) => {
      child.on("error", ({ message }) => resolve(`It could not be started: ${message}.`));
      child.on("exit", (code, signal) =>
        resolve(signal ? `It was ended by ${signal}.` : `It exited with status ${code}.`),
      );
    });
    // A write fails only if the bot has stopped reading, which shows as a crash or a timeout.
    child.stdin.on("error", () => {});
    child.stdout.setEncoding("utf8").on("data", (text: string) => this.#hear(text));
    child.stderr.setEncoding("utf8").on("data", (text: string) => this.#hearError(text));
    child.stdout.on("end", () => void this.#crash());
    void this.#exited.then(() => this.#crash());
  }

  ask(request: BotRequest): Promise<Answer> {
    if (this.#child.stdin.writableLength > MAX_UNREAD_BYTES)
      this.#fail({ kind: "timeout", reason: "It does not read its input." });
    const previous = this.previous?.opponent === request.opponent ? this.previous.game : null;
    const line = this.#writer.lineOf(request, previous);
    if (this.#fault) {
      this.#request ||= line;
      return Promise.resolve({ fault: this.#fault });
    }
    this.#request = line;
    this.#answer = null;
    this.#errorChars = 0;
    this.#options.log?.(">", line);
    this.#child.stdin.write(`${line}\n`);
    this.#startClock();
    return new Promise((settle) => {
      this.#due = { request, settle };
    });
  }

  /** Ends it and its children at once. */
  async kill(): Promise<Evidence> {
    clearTimeout(this.#timer);
    killGroup(this.#child);
    await Promise.race([this.#closed, sleep(DRAIN_MS)]);
    for (const pipe of [this.#child.stdin, this.#child.stdout, this.#child.stderr]) pipe.destroy();
    return { request: this.#request, answer: this.#answer ?? (this.#partial || null), errorOutput: this.#errorOutput };
  }

  /** Gives it the end of its input, and a moment to finish. */
  async stop(): Promise<void> {
    this.#child.stdin.end();
    await Promise.race([this.#closed, sleep(FAREWELL_MS)]);
    await this.kill();
  }

  /** One timer serves every move after the first, which has time to start up as well. */
  #startClock(): void {
    if (++this.#asked > 2) return void this.#timer?.refresh();
    const ms = this.#options.moveMs + (this.#asked === 1 ? START_MS : 0);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => {
      const asked = this.#asked;
      // Other games may have kept this process busy, so output that is waiting to be read comes first.
      setImmediate(
        () =>
          this.#due &&
          this.#asked === asked &&
          this.#fail({ kind: "timeout", reason: `It gave no answer in ${ms} ms.` }),
      );
    }, ms);
  }

  #hear(text: string): void {
    if (this.#fault) return;
    this.#bytesSinceAnswer += Buffer.byteLength(text);
    const pieces = (this.#partial + text).split("\n");
    this.#partial = pieces.pop() ?? "";
    // This drops a byte order mark and a carriage return too.
    const lines = pieces.map((piece) => piece.trim()).filter(Boolean);
    const due = this.#due;
    if (lines.length > 0) this.#options.log?.("<", lines.slice(0, 2).join("\n"));
    if (due && lines.length > 0) this.#answer = lines[0];
    const stray = lines[due ? 1 : 0];
    if (stray !== undefined) this.#fail(illegal(`It wrote ${quote(stray)} when no answer was due.`).fault);
    else if (this.#bytesSinceAnswer > MAX_ANSWER_BYTES + "\r\n".length)
      this.#fail(illegal("Its answer is over 16 KiB.").fault);
    else if (due && lines.length > 0) {
      this.#due = undefined;
      this.#bytesSinceAnswer = 0;
      due.settle(parseAnswer(lines[0], due.request));
    }
  }

  #hearError(text: string): void {
    this.#errorOutput = (this.#errorOutput + text).slice(-KEPT_ERROR_CHARS);
    if (this.#errorChars > MAX_LOGGED_ERROR_CHARS) return;
    this.#errorChars += text.length;
    this.#options.log?.("!", this.#errorChars > MAX_LOGGED_ERROR_CHARS ? `${text}\n(The rest is left out.)\n` : text);
  }

  async #crash(): Promise<void> {
    await Promise.race([this.#closed, sleep(DRAIN_MS)]);
    this.#fail({ kind: "crashed", reason: await Promise.race([this.#exited, "It closed its output."]) });
  }

  /** A fault while no answer is due is given as the answer to the next request. */
  #fail(fault: Fault): void {
    this.#fault ??= fault;
    killGroup(this.#child);
    this.#due?.settle({ fault: this.#fault });
    this.#due = undefined;
  }
}
