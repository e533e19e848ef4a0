// Runs a bot or its compiler under bubblewrap. mounts.ts says which files it sees, toolchains.ts finds the compilers
// among them, and limits.ts measures it as it runs.
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { accept, type Result, refuse } from "../../domain/result.ts";
import { isWithin } from "../hand-ins/files.ts";
import type { CommandLine } from "../programs/languages.ts";
import { findOnPath, type Program } from "../programs/process-group.ts";
import { runOnce } from "../programs/run-once.ts";
import { newScratchFolder } from "../programs/scratch.ts";
import { INFO_FD, MAX_DISK_MB, MAX_PROCESSES, MEGABYTE, READY_FD } from "./limits.ts";
import { type Contents, foldersToHide, mountsFor, ORIGINALS } from "./mounts.ts";
import { findToolchain, TOOLS, type Toolchain } from "./toolchains.ts";

export interface SandboxOptions {
  readonly memoryMb: number;
  /** The run's hand-ins, fleets and outputs. They are hidden even where they lie among the system's files. */
  readonly secrets: readonly string[];
}

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];
const NOBODY = "65534";
const TRUST = "For code that you trust, add --trust.";
const TRIAL_SECONDS = 60;

/** Runs in the sandbox, with the bot's root, its folder and its command line as arguments. */
const START = `cp -R ${ORIGINALS}/. "$1" && cd "$2" && echo >&${READY_FD} && read -r _ <&${READY_FD} && shift 2 && exec "$@" ${READY_FD}>&-`;

export class Sandbox {
  readonly #bubblewrap: string;
  readonly #memoryMb: number;
  readonly #secretFolders: readonly string[];
  readonly #found = new Map<string, Promise<Toolchain | undefined>>();
  readonly #tried = new Map<string, Promise<Result<Toolchain[]>>>();

  /** Refuses, with what to do about it, unless a sandbox really starts on this system. */
  static async open(options: SandboxOptions): Promise<Result<Sandbox>> {
    const needs = "Folders, archives and several programs run in a sandbox, which needs";
    if (process.platform !== "linux")
      return refuse("invalid_request", `${needs} Linux with bubblewrap, as in WSL 2 or a virtual machine. ${TRUST}`);
    const bubblewrap = findOnPath("bwrap");
    if (!bubblewrap)
      return refuse("invalid_request", `${needs} bubblewrap. Install it, as with apt install bubblewrap. ${TRUST}`);
    const sandbox = new Sandbox(bubblewrap, options);
    const failure = await sandbox.#failureOf(["true"], []);
    if (failure === undefined) return accept(sandbox);
    return refuse(
      "invalid_request",
      `${needs} bubblewrap 0.8 or later, util-linux, and the right to make user namespaces. Here it did not start: ${failure} ${TRUST}`,
    );
  }

  private constructor(bubblewrap: string, { memoryMb, secrets }: SandboxOptions) {
    this.#bubblewrap = bubblewrap;
    this.#memoryMb = memoryMb;
    this.#secretFolders = foldersToHide(secrets);
  }

  /**
   * What a bot that is run or built by `tool` must see. A script, which has no one tool, sees them all.
   * A tool is tried first, so that no student loses marks for one that does not work in a sandbox.
   */
  toolchainsFor(tool: string | undefined): Promise<Result<Toolchain[]>> {
    return remembered(this.#tried, tool ?? "", async () => {
      // Rust is linked by the C compiler.
      const tools = tool === undefined ? TOOLS : tool === "rustc" ? [tool, "cc"] : [tool];
      const found = await Promise.all(tools.map((each) => remembered(this.#found, each, () => findToolchain(each))));
      const toolchains = found.filter((each) => each !== undefined);
      if (tool === undefined) return accept(toolchains);
      const flag = { go: "version", javac: "-version" }[tool] ?? "--version";
      const failure = found[0]
        ? await this.#failureOf([found[0].program, flag], toolchains)
        : "It does not say where it is installed.";
      return failure === undefined
        ? accept(toolchains)
        : refuse("invalid_request", `${tool} does not run in the sandbox: ${failure} ${TRUST}`);
    });
  }

  /** The program that runs this command line in a sandbox of its own. */
  enclose(line: CommandLine, contents: Contents): Program {
    const { root, folder, toolchains } = contents;
    const writable = ["/tmp", "/dev/shm"];
    if (!writable.some((each) => isWithin(root, each))) writable.push(root);
    const args = [
      ...["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
      ...["--die-with-parent", "--info-fd", `${INFO_FD}`, "--chdir", "/"],
      ...mountsFor(contents, writable, this.#secretFolders),
      ...withoutRights(),
      ...this.#kernelLimits(),
      // A signal to its own process group would otherwise reach bubblewrap, which is outside.
      ...["setsid", "sh", "-c", START, "sh", root, folder, ...line],
    ];
    const limits = { memoryMb: this.#memoryMb, writable };
    return { command: this.#bubblewrap, args, env: this.#environment(toolchains), limits };
  }

  async #failureOf(line: CommandLine, toolchains: readonly Toolchain[]): Promise<string | undefined> {
    const root = newScratchFolder();
    const { failure, output } = await runOnce(this.enclose(line, { root, folder: root, toolchains }), TRIAL_SECONDS);
    return failure && `${output.trim() || `It ${failure}`}`.replace(/\.?$/, ".");
  }

  /** These stop what grows too fast for limits.ts to see. Threads' stacks count as data, though little of them is used. */
  #kernelLimits(): string[] {
    const [data, file] = [(this.#memoryMb + 1024) * MEGABYTE, 2 * MAX_DISK_MB * MEGABYTE];
    return [
      "prlimit",
      `--data=${data}`,
      `--nproc=${MAX_PROCESSES + 32}`,
      `--fsize=${file}`,
      "--nofile=1024",
      "--core=0",
    ];
  }

  #environment(toolchains: readonly Toolchain[]): Record<string, string> {
    const folders = toolchains.map(({ program }) => dirname(program)).filter((each) => !SYSTEM_PATH.includes(each));
    // These runtimes size their heaps and their pools of threads by the machine, unless they are told otherwise.
    const [heap, cores] = [Math.floor(0.75 * this.#memoryMb), Math.min(8, availableParallelism())];
    return Object.assign(
      {
        PATH: [...new Set([...folders, ...SYSTEM_PATH])].join(":"),
        HOME: "/tmp",
        LANG: "C.UTF-8",
        JAVA_TOOL_OPTIONS: `-Xmx${heap}m -XX:ActiveProcessorCount=${cores}`,
        NODE_OPTIONS: `--max-old-space-size=${heap}`,
        GOMEMLIMIT: `${heap}MiB`,
        GOMAXPROCS: `${cores}`,
        OMP_NUM_THREADS: `${cores}`,
      },
      ...toolchains.map(({ env }) => env),
    );
  }
}

/**
 * Ends bubblewrap's options. The kernel does not count root's processes, and root may read any of the system's files.
 * So under root the bot becomes `nobody`, and a second bubblewrap then gives it a count of its own.
 */
function withoutRights(): string[] {
  const asUser = ["--unshare-user", "--disable-userns"];
  if (process.getuid?.() !== 0) return [...asUser, "--"];
  return [
    ...["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--"],
    ...["setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups"],
    ...["bwrap", ...asUser, "--dev-bind", "/", "/", "--"],
  ];
}

function remembered<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}
