// Holds a sandbox to its limits. The kernel's own limits, which sandbox.ts sets, are for each process alone and do not
// say that they were met. So they are set higher, and the arena measures the whole sandbox from outside.
import type { ChildProcess } from "node:child_process";
import { closeSync, openSync, readdirSync, readFileSync, statfsSync } from "node:fs";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";

export interface Limits {
  readonly memoryMb: number;
  /** The file systems that the sandbox can write to, by their paths inside it. */
  readonly writable: readonly string[];
}

export type Limit = "memory" | "processes" | "disk";

/** Each thread counts as a process. */
export const MAX_PROCESSES = 128;
export const MAX_DISK_MB = 256;
const MAX_FILES = 50_000;
export const MEGABYTE = 2 ** 20;

/** bubblewrap writes the sandbox's process id to this descriptor. */
export const INFO_FD = 3;
/** The sandbox writes a line to this descriptor when it is ready, and waits for one before it runs the bot. */
export const READY_FD = 4;

const CHECK_MS = 50;
/** A bot that is waiting for its next game is measured only at every so many checks. */
const IDLE_CHECKS = 10;

export function describeLimit(limit: Limit, { memoryMb }: Limits): string {
  return {
    memory: `${memoryMb} MB of memory`,
    processes: `${MAX_PROCESSES} processes and threads`,
    disk: `${MAX_DISK_MB} MB or ${MAX_FILES.toLocaleString("en")} files on disk`,
  }[limit];
}

/** What each language prints when the kernel, or its own heap, refuses it. */
const COMPLAINTS: readonly (readonly [Limit, RegExp])[] = [
  ["disk", /No space left on device|ENOSPC|File too large|EFBIG|File size limit exceeded/i],
  [
    "processes",
    /can't start new thread|unable to create native thread|Cannot fork|fork: |\[Errno 11\]|spawn\w* .*EAGAIN/,
  ],
  ["memory", /MemoryError|out of memory|bad_alloc|memory allocation of|allocation failed|Cannot allocate memory/i],
];

/** The limit that a program met, going by its last words, if it ended before it could be measured. */
export function limitBlamedIn(output: string): Limit | undefined {
  const end = output.slice(-8000);
  return COMPLAINTS.find(([, complaint]) => complaint.test(end))?.[0];
}

export class LimitWatch {
  readonly #limits: Limits;
  readonly #onPassed: (limit: Limit) => void;
  /** A descriptor of the sandbox's root folder. It is opened before the bot starts, so the bot cannot hide from it. */
  #root: number | undefined;

  constructor(child: ChildProcess, limits: Limits, onPassed: (limit: Limit) => void, isBusy = (): boolean => true) {
    this.#limits = limits;
    this.#onPassed = onPassed;
    let checks = 0;
    const timer = setInterval(() => (isBusy() || ++checks % IDLE_CHECKS === 0) && this.check(), CHECK_MS).unref();
    const [info, ready] = [child.stdio[INFO_FD], child.stdio[READY_FD]] as Duplex[];
    const described = text(info).catch(() => "");
    ready.on("error", () => {});
    ready.once("data", async () => {
      try {
        const root = `/proc/${JSON.parse(await described)["child-pid"]}/root`;
        if (child.exitCode === null && child.signalCode === null) this.#root = openSync(root, "r");
        ready.end("\n");
      } catch {
        // With no line to read, the sandbox ends, so a bot never runs unwatched.
        ready.end();
      }
    });
    const stop = (): void => {
      clearInterval(timer);
      if (this.#root !== undefined) closeSync(this.#root);
      this.#root = undefined;
    };
    child.on("exit", stop).on("error", stop);
  }

  check(): void {
    const limit = this.#root === undefined ? undefined : limitPassed(`/proc/self/fd/${this.#root}`, this.#limits);
    if (limit) this.#onPassed(limit);
  }
}

function limitPassed(root: string, { memoryMb, writable }: Limits): Limit | undefined {
  const disks = writable.flatMap((folder) => unlessGone(() => statfsSync(root + folder)) ?? []);
  if (total(disks, ({ blocks, bfree, bsize }) => (blocks - bfree) * bsize) > MAX_DISK_MB * MEGABYTE) return "disk";
  if (total(disks, ({ files, ffree }) => files - ffree) > MAX_FILES) return "disk";

  const processes = (unlessGone(() => readdirSync(`${root}/proc`)) ?? [])
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => measure(`${root}/proc/${pid}`));
  if (total(processes, ({ threads }) => threads) > MAX_PROCESSES) return "processes";
  const isOver = (kilobytes: number): boolean => kilobytes > memoryMb * 1024;
  if (!isOver(total(processes, ({ kilobytes }) => kilobytes))) return undefined;
  // Processes that share memory each count all of it. Their fair shares take longer to find, so they come second.
  return isOver(total(processes, fairShareOf)) ? "memory" : undefined;
}

interface Usage {
  readonly folder: string;
  readonly threads: number;
  readonly kilobytes: number;
}

function measure(process: string): Usage {
  let [folder, status] = [process, read(`${process}/status`)];
  // Once a process's first thread has ended, only the others tell of its memory.
  if (!status.includes("RssAnon")) {
    folder = `${process}/task/${unlessGone(() => readdirSync(`${process}/task`))?.at(-1)}`;
    status = read(`${folder}/status`) || status;
  }
  return { folder, threads: sumOf(status, "Threads"), kilobytes: sumOf(status, "RssAnon|RssShmem|VmSwap") };
}

function fairShareOf({ folder }: Usage): number {
  const shares = read(`${folder}/smaps_rollup`);
  return shares ? sumOf(shares, "Pss_Anon|Pss_Shmem|SwapPss") : measure(folder).kilobytes;
}

function sumOf(table: string, fields: string): number {
  return total([...table.matchAll(new RegExp(`^(?:${fields}):\\s*(\\d+)`, "gm"))], ([, value]) => Number(value));
}

function total<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + amount(item), 0);
}

function read(file: string): string {
  return unlessGone(() => readFileSync(file, "latin1")) ?? "";
}

/** A process, or the whole sandbox, can end while it is being measured. */
function unlessGone<Value>(look: () => Value): Value | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}
