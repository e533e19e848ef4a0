/** A run that is over sooner shows no bar. */
const QUIET_MS = 700;
const REDRAW_MS = 200;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A bar with the time left, on standard error and only if that is a terminal. */
export class Progress {
  #timer: NodeJS.Timeout | undefined;

  follow(work: { readonly done: number; readonly total: number }): void {
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    const start = Date.now();
    this.#timer = setInterval(() => {
      const [{ done, total }, elapsed] = [work, Date.now() - start];
      if (elapsed < QUIET_MS) return;
      const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, "░");
      const left = done > 0 ? `, ${formatDuration((elapsed / done) * (total - done))} left` : "";
      process.stderr.write(
        CLEAR_LINE + `${bar} ${done} of ${total} games${left}`.slice(0, (process.stderr.columns || 80) - 1),
      );
    }, REDRAW_MS);
  }

  /** Prints above the bar. */
  say(text: string): void {
    process.stderr.write(`${this.#timer ? CLEAR_LINE : ""}${text}\n\n`);
  }

  stop(): void {
    clearInterval(this.#timer);
    if (this.#timer) process.stderr.write(CLEAR_LINE);
  }
}

function formatDuration(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 100) return `${seconds} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
