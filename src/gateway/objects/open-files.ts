// Each object that is awake holds three files open, even one that stores nothing, and the runtime dies if it runs out.
// `FileBudget` estimates how many are open, and says whether one more object may wake.
import { type GatewayEnv, optionsOf } from "../env.ts";
import { RETRY_SECONDS } from "../unavailable.ts";
import { warn } from "../warn.ts";
import { activityOf, withSockets } from "./activity.ts";

const FILES_PER_OBJECT = 3;
/** With this many, memory runs out first, and counting them is slow. */
const AMPLE_FILES = 60_000;
const COUNT_LASTS_MS = 250;

/**
 * The share of the limit up to which an object may be woken. New objects stop first, which leaves room for the games
 * that are under way. The rest is for what cannot be held back, which is connections and alarms.
 */
const SHARES = { new: 0.5, stored: 0.8 };

let budget: FileBudget | undefined;

/** `undefined` where there are files enough. */
export function budgetOf(env: GatewayEnv): FileBudget | undefined {
  const { fileLimit = AMPLE_FILES } = optionsOf(env);
  if (fileLimit < AMPLE_FILES) budget ??= new FileBudget(fileLimit, env.OPEN_FILES);
  return budget;
}

class FileBudget {
  readonly #limit: number;
  readonly #openFiles: Fetcher;
  /** The objects that have been let wake, and have not opened their files yet. */
  readonly waking = new Set<string>();
  /** The objects that have woken, less those that were put to sleep early. */
  wakes = 0;
  #lastCount = { time: 0, files: 0, wakes: 0 };

  constructor(limit: number, openFiles: Fetcher) {
    this.#limit = limit;
    this.#openFiles = openFiles;
  }

  /** Whether an object may be called. An object with sockets always may, since its files are kept for it. */
  async admits(id: string, isStored: () => Promise<boolean>): Promise<boolean> {
    const hasFiles = (): boolean => withSockets.has(id) || this.waking.has(id) || activityOf(id) !== undefined;
    if (hasFiles()) return true;
    await this.#countIfStale();
    const kind = this.#hasRoomFor("new") || !(await isStored()) ? "new" : "stored";
    if (hasFiles()) return true;
    if (!this.#hasRoomFor(kind)) return false;
    this.wakes++;
    this.waking.add(id);
    return true;
  }

  async isShort(): Promise<boolean> {
    await this.#countIfStale();
    return !this.#hasRoomFor("new");
  }

  /** `callObject` turns this error into a 503. */
  shortage(): Error {
    const message = `The server is near its limit of ${this.#limit} open files, so this must wait. Its operator can raise that with ulimit -n, or LimitNOFILE under systemd.`;
    warn(message);
    return Object.assign(new Error(message), { retryAfter: RETRY_SECONDS });
  }

  #hasRoomFor(kind: keyof typeof SHARES): boolean {
    const { files, wakes } = this.#lastCount;
    return files + FILES_PER_OBJECT * (this.wakes - wakes) < this.#limit * SHARES[kind];
  }

  /** Other calls go on meanwhile, by the last count. */
  async #countIfStale(): Promise<void> {
    if (Date.now() < this.#lastCount.time + COUNT_LASTS_MS) return;
    const [time, wakes, waking] = [Date.now(), this.wakes, this.waking.size];
    this.#lastCount.time = time;
    const asleep = [...withSockets].filter((id) => !activityOf(id)).length;
    // Counting takes a file too, so it fails when there are none left.
    const open = await this.#openFiles
      .fetch("http://files/")
      .then(async (list) => (await list.json<unknown[]>()).length)
      .catch(() => this.#limit);
    // An object that crashes loses its sockets without a word, but there cannot be more sockets than open files.
    this.#lastCount = { time, wakes, files: open + FILES_PER_OBJECT * (waking + Math.min(asleep, open)) };
  }
}
