// Each object that is awake holds three files open, even one that stores nothing, and the runtime dies if it runs out.
// `FileBudget` estimates how many are open, and says whether one more object may wake.
import { warn } from "./warn.ts";

const FILES_PER_OBJECT = 3;
/** The runtime puts an object to sleep after ten idle seconds. */
const SURELY_AWAKE_MS = 9000;
const COUNT_LASTS_MS = 250;
const RETRY_SECONDS = 10;

/**
 * The share of the limit up to which an object may be woken. New work stops first, which leaves room for the games
 * that are under way. The rest is for what cannot be held back, which is connections and alarms.
 */
const SHARES = { "new work": 0.5, "work under way": 0.8 };

export type Purpose = keyof typeof SHARES;

export class FileBudget {
  readonly #limit: number;
  readonly #countOpenFiles: () => Promise<number>;
  /** By object: the calls to it that are under way, and when it was last at work. */
  readonly #activity = new Map<string, { calls: number; time: number }>();
  /** The objects that hold sockets. A message can wake one at any time, so its files are kept for it while it sleeps. */
  readonly #withSockets = new Set<string>();
  /** The objects that have been let wake, and have not opened their files yet. */
  readonly #waking = new Set<string>();
  #wakes = 0;
  #lastCount = { time: 0, files: 0, wakes: 0 };

  constructor(limit: number, countOpenFiles: () => Promise<number>) {
    this.#limit = limit;
    this.#countOpenFiles = countOpenFiles;
  }

  /** Makes a call to an object, or throws without making it. `callObject` turns that error into a 503. */
  async call<T>(id: string, purpose: Purpose, send: () => Promise<T>): Promise<T> {
    if (!this.#hasFiles(id)) await this.#countIfStale();
    if (!this.#hasFiles(id)) {
      if (!this.#hasRoomFor(purpose)) throw this.#shortage();
      this.#wakes++;
      this.#waking.add(id);
    }
    this.noteActivity(id).calls++;
    try {
      return await send();
    } finally {
      this.noteActivity(id).calls--;
      this.#waking.delete(id);
    }
  }

  /** An object has opened its files. Returns whether nobody asked first, as for an alarm. */
  noteAwake(id: string): boolean {
    const isUnasked = !this.#hasFiles(id);
    if (isUnasked) this.#wakes++;
    this.#waking.delete(id);
    this.noteActivity(id);
    return isUnasked;
  }

  /** Whether an object whose alarm has rung should give its files up at once. If so, it is counted as asleep. */
  async shouldSleep(id: string): Promise<boolean> {
    await this.#countIfStale();
    if (this.#hasRoomFor("new work") || this.#withSockets.has(id) || this.#activity.get(id)?.calls) return false;
    this.#activity.delete(id);
    return true;
  }

  noteActivity(id: string): { calls: number } {
    const activity = this.#activity.get(id) ?? { calls: 0, time: 0 };
    activity.time = Date.now();
    this.#activity.set(id, activity);
    return activity;
  }

  noteSockets(id: string, hasSockets: boolean): void {
    if (hasSockets) this.#withSockets.add(id);
    else this.#withSockets.delete(id);
  }

  #hasRoomFor(purpose: Purpose): boolean {
    const { files, wakes } = this.#lastCount;
    return files + FILES_PER_OBJECT * (this.#wakes - wakes) < this.#limit * SHARES[purpose];
  }

  #hasFiles(id: string): boolean {
    return this.#withSockets.has(id) || this.#isAwake(id);
  }

  #isAwake(id: string): boolean {
    const activity = this.#activity.get(id);
    return activity !== undefined && (activity.calls > 0 || Date.now() < activity.time + SURELY_AWAKE_MS);
  }

  /** Other calls go on meanwhile, by the last count. */
  async #countIfStale(): Promise<void> {
    if (Date.now() < this.#lastCount.time + COUNT_LASTS_MS) return;
    const [time, wakes, waking] = [Date.now(), this.#wakes, this.#waking.size];
    this.#lastCount.time = time;
    for (const id of this.#activity.keys()) if (!this.#isAwake(id)) this.#activity.delete(id);
    const asleep = [...this.#withSockets].filter((id) => !this.#activity.has(id)).length;
    // Counting takes a file too, so it fails when there are none left.
    const open = await this.#countOpenFiles().catch(() => this.#limit);
    // An object that crashes loses its sockets without a word, but there cannot be more sockets than open files.
    this.#lastCount = { time, wakes, files: open + FILES_PER_OBJECT * (waking + Math.min(asleep, open)) };
  }

  #shortage(): Error {
    const message = `The server is near its limit of ${this.#limit} open files, so this must wait. Its operator can raise that with ulimit -n, or LimitNOFILE under systemd.`;
    warn(message);
    return Object.assign(new Error(message), { retryAfter: RETRY_SECONDS });
  }
}
