// Turns what was named on the command line into what can be run. Compilers run here, once, before any clock starts.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, sep } from "node:path";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { Level } from "../../domain/rules/rules.ts";
import type { BotSpec } from "./bot-spec.ts";
import type { CommandLine } from "./languages.ts";
import { killGroup, type Program, startGroup } from "./process-group.ts";

/** Why a bot cannot be started at all. */
export interface BuildFailure {
  readonly detail: string;
  /** The start of what the compiler printed, since its first error is the one to mend. */
  readonly output: string;
}

export interface Bot extends BotSpec {
  readonly runs: Level | Program | BuildFailure;
}

const BUILD_SECONDS = 120;
const KEPT_OUTPUT_CHARS = 4000;

export function isBuildFailure(runs: Bot["runs"]): runs is BuildFailure {
  return typeof runs === "object" && "detail" in runs;
}

/** Builds up to `jobs` bots at once. A missing compiler is refused, since that is no fault of a bot's. */
export async function buildBots(specs: readonly BotSpec[], jobs: number): Promise<Result<Bot[]>> {
  const bots: Bot[] = [];
  const queue = specs.entries();
  const work = async (): Promise<Result<null>> => {
    for (const [index, spec] of queue) {
      const runs = await build(spec);
      if (!runs.ok) return runs;
      bots[index] = { ...spec, runs: runs.value };
    }
    return accept(null);
  };
  const outcomes = await Promise.all(Array.from({ length: jobs }, work));
  return outcomes.find((outcome) => !outcome.ok) ?? accept(bots);
}

async function build({ name, source }: BotSpec): Promise<Result<Bot["runs"]>> {
  if (source.type === "level") return accept(source.level);
  if (source.type === "command") return accept({ command: source.command, args: [], shell: true });
  if (source.type === "nothing") return accept({ detail: source.reason, output: "" });

  const { language, files, folder } = source;
  const [main] = files;
  let out = "";
  if (language.compile) {
    out = newBuildFolder();
    const compiler = language.compile(files, out);
    const { status, output } = await runCompiler(compiler, out);
    if (status === "missing")
      return refuse("invalid_request", `${name} needs the compiler ${compiler[0]}, which is not on the PATH.`);
    if (status !== "built") {
      const why = status === "slow" ? `was still not built after ${BUILD_SECONDS} seconds` : "does not build";
      // Whole paths would only get in the way of the bot's author, who has the files somewhere else.
      const shown = output.replaceAll(dirname(main) + sep, "").replaceAll(out + sep, "");
      return accept({ detail: `${basename(main)} ${why}.`, output: shown });
    }
  }
  const line = language.run(main, out);
  if (typeof line === "string") return accept({ detail: line, output: "" });
  return accept({ command: line[0], args: line.slice(1), cwd: folder });
}

interface Compiled {
  readonly status: "built" | "failed" | "slow" | "missing";
  readonly output: string;
}

function runCompiler([command, ...args]: CommandLine, cwd: string): Promise<Compiled> {
  const child = startGroup({ command, args, cwd });
  let output = "";
  for (const pipe of [child.stdout, child.stderr])
    pipe.setEncoding("utf8").on("data", (text: string) => {
      output += text.slice(0, KEPT_OUTPUT_CHARS - output.length);
    });
  child.stdin.end();
  return new Promise((resolve) => {
    const end = (status: Compiled["status"], error = ""): void => {
      clearTimeout(timer);
      killGroup(child);
      resolve({ status, output: output + error });
    };
    const timer = setTimeout(end, BUILD_SECONDS * 1000, "slow");
    child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
      end(code === "ENOENT" ? "missing" : "failed", message),
    );
    child.on("close", (code) => end(code === 0 ? "built" : "failed"));
  });
}

let buildRoot: string | undefined;

/** All builds are under one temporary folder, which is removed when the command ends. */
function newBuildFolder(): string {
  if (buildRoot === undefined) {
    const root = mkdtempSync(join(tmpdir(), "battleship-build-"));
    // Windows holds on to a program's file for a moment after it is killed.
    process.on("exit", () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }));
    buildRoot = root;
  }
  return mkdtempSync(buildRoot + sep);
}
