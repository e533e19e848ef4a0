import { createInterface, type Interface } from "node:readline";
import { Readable } from "node:stream";
import { escapeUnprintable } from "../domain/format/text.ts";
import type { Result } from "../domain/result.ts";
import { decoderFor } from "./files.ts";

export class EndOfInput extends Error {}

/** Questions and answers, the same from a keyboard and from a pipe. */
export class Terminal {
  readonly hasColour = Boolean(process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb");
  readonly isInteractive = Boolean(process.stdin.isTTY && process.stdout.isTTY);
  readonly #readline: Interface;
  /** A pipe delivers its lines before they are asked for. */
  readonly #lines: string[] = [];
  #ended = false;
  #isPrompting = false;
  #wake = (): void => {};

  constructor() {
    const input = process.stdin.isTTY ? process.stdin : Readable.from(decode(process.stdin));
    this.#readline = createInterface({
      input,
      output: this.isInteractive ? process.stdout : undefined,
      crlfDelay: Infinity,
    })
      .on("line", (line) => {
        this.#lines.push(line);
        this.#wake();
      })
      .on("close", () => {
        this.#ended = true;
        this.#wake();
      })
      .on("SIGINT", () => process.kill(process.pid, "SIGINT"));
  }

  /** For anything that may hold another person's text. */
  say(line = ""): void {
    // News that comes during a question is put above it, and what has been typed is kept.
    if (this.#isPrompting) process.stdout.write("\r\x1b[K");
    console.log(escapeUnprintable(line));
    if (this.#isPrompting) this.#readline.prompt(true);
  }

  /** For a picture that is made of the program's own symbols and colours. */
  draw(lines: readonly string[]): void {
    console.log(lines.join("\n"));
  }

  /** Hides what is on the screen from the next player. */
  wipe(): void {
    if (this.isInteractive) process.stdout.write("\x1b[H\x1b[2J\x1b[3J");
  }

  /** The next line, trimmed. `undefined` if `cancel` comes first. */
  async ask(
    question: string,
    cancel?: Promise<unknown>,
    echo = (line = ""): string => line.replaceAll("\t", " "),
  ): Promise<string | undefined> {
    const prompt = `${escapeUnprintable(question)} `;
    const typed = this.isInteractive && !this.#ended && this.#lines.length === 0;
    if (typed) {
      this.#readline.setPrompt(prompt);
      this.#readline.prompt(true);
    } else process.stdout.write(prompt);
    this.#isPrompting = typed;
    if (this.#lines.length === 0 && !this.#ended) await this.#untilInput(cancel);
    this.#isPrompting = false;
    const line = this.#lines.shift()?.trim();
    if (!typed || line === undefined) this.say(echo(line));
    if (line === undefined && this.#ended) throw new EndOfInput("The input ended before an answer.");
    return line;
  }

  /** Waits without a question for a line that matches, and leaves others for the next question. `undefined` at `cancel`. */
  async overhear(pattern: RegExp, cancel: Promise<unknown>): Promise<string | undefined> {
    const cancelled = cancel.then(() => true);
    // At a keyboard it may follow a move that was typed ahead. From a pipe, lines keep their order.
    const find = (): number =>
      this.#lines.slice(0, this.isInteractive ? undefined : 1).findIndex((line) => pattern.test(line));
    while (find() < 0) if (await this.#untilInput(cancelled)) return undefined;
    return this.#lines.splice(find(), 1)[0];
  }

  /** For an answer that may be a key, which must not stay on the screen or get into a file of the output. */
  async askSecret(question: string): Promise<string> {
    const line = (await this.ask(question, undefined, () => "")) ?? "";
    const rows = Math.ceil((question.length + 1 + line.length) / (process.stdout.columns || 80));
    if (this.isInteractive) process.stdout.write(`\x1b[${rows}A\x1b[J`);
    return line;
  }

  /** Asks until `parse` accepts, giving the reason each time that it does not. */
  async askUntil<T>(question: string, parse: (line: string) => Result<T>): Promise<T> {
    for (;;) {
      const answer = parse((await this.ask(question)) ?? "");
      if (answer.ok) return answer.value;
      this.say(answer.detail);
    }
  }

  #untilInput(cancel?: Promise<unknown>): Promise<unknown> {
    return Promise.race([new Promise<void>((resolve) => (this.#wake = resolve)), ...(cancel ? [cancel] : [])]);
  }
}

async function* decode(bytes: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  for await (const chunk of bytes) {
    decoder ??= decoderFor(chunk);
    yield decoder.decode(chunk, { stream: true });
  }
}
