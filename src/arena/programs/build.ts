// Turns what was named on the command line into what can be run. Compilers run here, once, before any clock starts.
import { realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { accept, type Result, refuse } from "../../domain/result.ts";
import type { Level } from "../../domain/rules/rules.ts";
import { isMisencoded, rewriteAsUtf8 } from "../hand-ins/encodings.ts";
import { ownFilesIn } from "../hand-ins/files.ts";
import { findCode } from "../hand-ins/find-code.ts";
import { isPacked, PrivateCopy } from "../hand-ins/private-copy.ts";
import { Sandbox, type SandboxOptions } from "../sandbox/sandbox.ts";
import type { BotSource, BotSpec, HandIn } from "./bot-spec.ts";
import { buildExcerpt, withOwnPaths } from "./excerpt.ts";
import { type Code, type CommandLine, languageOf, SCRIPT } from "./languages.ts";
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

  const found = await codeOf(source, sandbox !== undefined);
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

  const out = compile ? newScratchFolder() : "";
  const programFor = (line: CommandLine, isCompiler: boolean): Program => {
    const folder = isCompiler ? out : code.folder;
    if (!sandbox) return { command: line[0], args: line.slice(1), cwd: folder };
    const built = compile && { folder: out, isWritable: isCompiler };
    return sandbox.enclose(line, {
      root: code.root,
      folder: folder ?? code.root,
      out: built,
      toolchains: toolchains.value,
    });
  };
  if (compile) {
    const { failure, output } = await runOnce(programFor(compile(code, out), true), BUILD_SECONDS);
    const detail = `${relative(code.root, code.files[0])} ${failure}.`;
    if (failure)
      return accept({ ...spec, code, runs: { detail, output: buildExcerpt(withOwnPaths(output, [code.root, out])) } });
  }
  const line = code.language.run(code.files[0], out);
  return accept({
    ...spec,
    code,
    runs: typeof line === "string" ? { detail: line, output: [] } : programFor(line, false),
  });
}

/** A bot that is trusted runs where it lies, unless it has to be unpacked or its sources rewritten. */
async function codeOf(handIn: HandIn, isSandboxed: boolean): Promise<Result<Code>> {
  let root = handIn.type === "folder" ? handIn.folder : handIn.type === "file" ? dirname(handIn.file) : "";
  const filesIn = (folder: string): string[] => (handIn.type === "file" ? [basename(handIn.file)] : ownFilesIn(folder));
  try {
    if (isSandboxed || handIn.type === "uploads" || needsCopy(root, filesIn(root))) {
      root = newScratchFolder();
      const copy = new PrivateCopy(root);
      if (handIn.type === "folder") await copy.addFolder(handIn.folder);
      else
        await copy.addUploads(
          handIn.type === "file" ? [{ file: handIn.file, name: basename(handIn.file) }] : handIn.uploads,
        );
      for (const file of filesIn(root)) if (isMisencoded(join(root, file))) rewriteAsUtf8(join(root, file));
    }
    // Node names a file by its real path in a stack.
    root = realpathSync(root);
    if (handIn.type !== "file") return findCode(root, filesIn(root));
    const main = join(root, basename(handIn.file));
    return accept({
      language: languageOf(main) ?? SCRIPT,
      root,
      files: [main],
      ownFiles: [basename(main)],
      headerFolders: [],
      passedOver: [],
    });
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    const detail = withOwnPaths(code ? `Its files cannot be read: ${message}` : message, [root, ...foldersOf(handIn)]);
    return refuse("invalid_request", detail.replace(/\.?$/, "."));
  }
}

function needsCopy(root: string, files: readonly string[]): boolean {
  return isPacked(files) || files.some((file) => isMisencoded(join(root, file)));
}

/** The folders that an error from the system may name, which are the teacher's. */
function foldersOf(handIn: HandIn): string[] {
  if (handIn.type === "uploads") return handIn.uploads.map(({ file }) => dirname(file));
  return [dirname(handIn.type === "file" ? handIn.file : handIn.folder)];
}
