import { Presets, SingleBar } from "cli-progress";

const OPTIONS = {
  format: "{bar} {value} of {total} games, {eta_formatted} left",
  barsize: 24,
  etaBuffer: 2000,
  clearOnComplete: true,
  linewrap: true,
};

/** A bar on standard error, which is drawn only if that is a terminal. */
export class Progress extends SingleBar {
  constructor() {
    super(OPTIONS, Presets.shades_classic);
  }

  /** Prints above the bar. */
  say(text: string): void {
    const { isActive } = this;
    this.stop();
    console.error(`${text}\n`);
    if (isActive) this.start(this.getTotal(), Math.round(this.getProgress() * this.getTotal()));
  }
}
