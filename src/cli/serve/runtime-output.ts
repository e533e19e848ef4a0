// What workerd writes on its standard error. The Worker's own log is lines of JSON, and the rest is the runtime's.
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

/** Addresses in the runtime's code, and reports of clients that hung up, which happens all day. */
const NOISE = /^\s*(stack:|at |$)|disconnected/;
const KEPT_LINES = 3;
const REPEAT_AFTER_MS = 60_000;

export class RuntimeOutput {
  /** Whether the runtime's own lines are printed. They are kept in any case, to say why it stopped. */
  isShown = false;
  #lastLines: string[] = [];
  readonly #shown = new Set<string>();
  #shownSince = 0;

  constructor(stderr: Readable) {
    createInterface(stderr).on("line", (line) => {
      if (line.startsWith("{")) console.error(line);
      else if (!NOISE.test(line)) this.#note(line.trim());
    });
  }

  get lastWords(): string {
    return this.#lastLines.join(" ");
  }

  #note(line: string): void {
    this.#lastLines = [...this.#lastLines.filter((earlier) => earlier !== line), line].slice(-KEPT_LINES);
    if (!this.isShown) return;
    if (Date.now() > this.#shownSince + REPEAT_AFTER_MS) {
      this.#shown.clear();
      this.#shownSince = Date.now();
    }
    // One fault repeats with every request, and its lines differ only in their ids.
    const kind = line.replace(/\w{16,}/g, "");
    if (!this.#shown.has(kind)) console.error(`workerd: ${line}`);
    this.#shown.add(kind);
  }
}
