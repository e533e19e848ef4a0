// Turns what was named on the command line into what can be run. Compilers run here, once, before any clock starts.
import { relative } from "node:path";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { Level } from "../../domain/rules/rules.ts";
import { openHandIn } from "../hand-ins/open.ts";
import { Sandbox, type SandboxOptions } from "../sandbox/sandbox.ts";
import type { Toolchain } from "../sandbox/toolchains.ts";
import type { BotSource, BotSpec } from "./bot-spec.ts";
import { buildExcerpt, withOwnPaths } from "./excerpt.ts";
import type { Code, CommandLine } from "./languages.ts";
import { findOnPath, type Program } from "./process-group.ts";
import { runOnce } from "./run-once.ts";
import { newScratchFolder } from "./scratch.ts";

/** Why a bot cannot be started at all. */
export interface BuildFailure {
  readonly detail: string;
  /** The compiler's first error. */
  readonly output: readonly string[];
}

export interface Bot extends BotSpec {
  /** Levels and commands have none, and nor has a hand-in in which no program was found. */
  readonly code?: Code;
  readonly runs: Level | Program | BuildFailure;
}

const BUILD_SECONDS = 120;

export function isBuildFailure(runs: Bot["runs"]): runs is BuildFailure {
  return typeof runs === "object" && "detail" in runs;
}

/**
 * Builds up to `jobs` bots at once. Without `sandboxing`, all run with the user's own rights.
 * A missing compiler or sandbox is refused, since that is no fault of a bot's.
 */
export async function buildBots(
  specs: readonly BotSpec[],
  jobs: number,
  sandboxing?: SandboxOptions,
): Promise<Result<Bot[]>> {
  const programs = specs.filter(({ source }) => source.type !== "level").length;
  const isSandboxed = ({ type }: BotSource): boolean =>
    type === "folder" || type === "uploads" || (type === "file" && programs > 1);
  const sandbox =
    sandboxing && specs.some(({ source }) => isSandboxed(source)) ? await Sandbox.open(sandboxing) : undefined;
  if (sandbox && !sandbox.ok) return sandbox;

  const bots: Bot[] = [];
  const queue = specs.entries();
  const work = async (): Promise<Result<null>> => {
    for (const [index, spec] of queue) {
      const bot = await build(spec, isSandboxed(spec.source) ? sandbox?.value : undefined);
      if (!bot.ok) return bot;
      bots[index] = bot.value;
    }
    return accept(null);
  };
  const outcomes = await Promise.all(Array.from({ length: jobs }, work));
  return outcomes.find((outcome) => !outcome.ok) ?? accept(bots);
}

async function build(spec: BotSpec, sandbox?: Sandbox): Promise<Result<Bot>> {
  const { name, source } = spec;
  if (source.type === "level") return accept({ ...spec, runs: source.level });
  if (source.type === "command") return accept({ ...spec, runs: { command: source.command, args: [], shell: true } });

  const found = await openHandIn(source, sandbox !== undefined);
  if (!found.ok) return accept({ ...spec, runs: { detail: found.detail, output: [] } });
  const code = found.value;
  const { tool, compile } = code.language;
  if (tool !== undefined && tool !== "node" && !findOnPath(tool))
    return refuse(
      "invalid_request",
      `${name} needs ${compile ? "the compiler " : ""}${tool}, which is not on the PATH.`,
    );
  const toolchains = (await sandbox?.toolchainsFor(tool)) ?? accept([]);
  if (!toolchains.ok) return toolchains;

  // A hand-in can make the system refuse, as with a name that is too long, and that must not stop the others.
  const runs = await compiled(code, sandbox, toolchains.value).catch(
    ({ code: cause }: NodeJS.ErrnoException): BuildFailure => ({
      detail: `It cannot be built (${cause}).`,
      output: [],
    }),
  );
  return accept({ ...spec, code, runs });
}

async function compiled(
  code: Code,
  sandbox: Sandbox | undefined,
  toolchains: readonly Toolchain[],
): Promise<Program | BuildFailure> {
  const {
    root,
    language,
    files: [main],
  } = code;
  const out = language.compile ? newScratchFolder() : "";
  const programFor = (line: CommandLine, isCompiler: boolean): Program => {
    const folder = isCompiler ? out : code.folder;
    if (!sandbox) return { command: line[0], args: line.slice(1), cwd: folder };
    const built = language.compile && { folder: out, isWritable: isCompiler };
    return sandbox.enclose(line, { root, folder: folder ?? root, out: built, toolchains });
  };
  if (language.compile) {
    const { failure, output } = await runOnce(programFor(language.compile(code, out), true), BUILD_SECONDS);
    if (failure)
      return { detail: `${relative(root, main)} ${failure}.`, output: buildExcerpt(withOwnPaths(output, [root, out])) };
  }
  const line = language.run(main, out);
  return typeof line === "string" ? { detail: line, output: [] } : programFor(line, false);
}
