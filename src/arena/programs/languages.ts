// How a bot's source file is run, or built and then run, by its extension.
import { accessSync, closeSync, constants, copyFileSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { basename, extname, join, sep } from "node:path";
import { IS_WINDOWS } from "./process-group.ts";

/** A program and its arguments. */
export type CommandLine = readonly [command: string, ...args: string[]];

export interface Language {
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** The compiler's command. `files` are the bot's sources, the main one first, and `out` is an empty folder to build in. */
  readonly compile?: (files: readonly string[], out: string) => CommandLine;
  /** The command that runs the bot, or else the reason why there is none. */
  readonly run: (main: string, out: string) => CommandLine | string;
  /** How to flush, in a language that holds output back unless it is told to. */
  readonly flush?: string;
}

const binaryIn = (out: string): string => join(out, IS_WINDOWS ? "bot.exe" : "bot");
const runBinary: Language["run"] = (_, out) => [binaryIn(out)];

/** A file with no extension, or an unknown one: a script, or a program that is already built. */
export const SCRIPT: Language = { extensions: [".sh"], run: runScript };

const LANGUAGES: readonly Language[] = [
  { extensions: [".py"], run: (main) => [IS_WINDOWS ? "py" : "python3", "-u", main] },
  { extensions: [".js", ".mjs", ".cjs"], run: (main) => [process.execPath, main] },
  SCRIPT,
  { extensions: IS_WINDOWS ? [".exe", ".com", ".bat", ".cmd"] : [], run: (main) => [main] },
  {
    extensions: [".c"],
    // With -x, a file called BOT.C is not taken for C++.
    compile: (files, out) => [IS_WINDOWS ? "gcc" : "cc", "-O2", "-o", binaryIn(out), "-x", "c", ...files, "-lm"],
    run: runBinary,
    flush: "fflush(stdout)",
  },
  {
    extensions: [".cpp", ".cc", ".cxx"],
    compile: (files, out) => [IS_WINDOWS ? "g++" : "c++", "-O2", "-std=c++17", "-o", binaryIn(out), ...files],
    run: runBinary,
    flush: "std::endl or fflush(stdout)",
  },
  {
    extensions: [".rs"],
    // The compiler takes one file, and finds the others by that file's `mod` lines.
    compile: ([main], out) => ["rustc", "-O", "--edition=2021", "--crate-name=bot", "-o", binaryIn(out), main],
    run: runBinary,
  },
  {
    extensions: [".go"],
    compile: (files, out) => ["go", "build", "-o", binaryIn(out), ...files.filter((file) => !/_test\.go$/.test(file))],
    run: runBinary,
  },
  { extensions: [".java"], compile: compileJava, run: runJava },
];

export function languageOf(file: string): Language | undefined {
  const extension = extname(file).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

/** Whether a file of no known language can be run all the same. */
export function isRunnable(file: string): boolean {
  return interpreterOf(file) !== undefined || isExecutable(file);
}

/** Windows has no permission to execute, and its access check passes every file. */
function isExecutable(file: string): boolean {
  if (IS_WINDOWS) return false;
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first line is read here and not by the system, because unpacking an archive often loses the permission to execute. */
function runScript(main: string): CommandLine {
  const interpreter = interpreterOf(main);
  // On Windows, cross-spawn reads that line itself, and looks for the interpreter on the PATH.
  if (interpreter) return IS_WINDOWS ? [main] : [...interpreter, main];
  return startOf(main).includes("\0") ? [main] : ["sh", main];
}

/** What a script's `#!` line names. As for the system, all that follows the program is one argument. */
function interpreterOf(file: string): CommandLine | undefined {
  const [, command, argument] = /^\uFEFF?#![ \t]*(\S+)(.*)/.exec(startOf(file)) ?? [];
  if (command === undefined) return undefined;
  return argument.trim() ? [command, argument.trim()] : [command];
}

/** Whether this is a script for a shell, with line ends that a shell cannot read. */
export function isScriptWithCrlf(file: string): boolean {
  const start = startOf(file);
  const isScript = (languageOf(file) ?? (extname(file) ? undefined : SCRIPT)) === SCRIPT;
  return isScript && start.includes("\r\n") && !start.includes("\0");
}

/** Empty for a file that cannot be read, which then fails as it is run, with the system's own reason. */
function startOf(file: string): string {
  try {
    const [descriptor, start] = [openSync(file, "r"), Buffer.alloc(1024)];
    const length = readSync(descriptor, start);
    closeSync(descriptor);
    return start.toString("utf8", 0, length);
  } catch {
    return "";
  }
}

/** Java wants a public class in a file of its own name, but a file is often renamed as it is handed in. */
function compileJava([main, ...others]: readonly string[], out: string): CommandLine {
  const [, publicClass] = /^public\s+(?:final\s+)?class\s+([\p{L}\d_$]+)/mu.exec(readFileSync(main, "utf8")) ?? [];
  const name = publicClass ? `${publicClass}.java` : basename(main).replace(/\.java$/i, ".java");
  const source = name === basename(main) ? main : join(out, name);
  if (source !== main) copyFileSync(main, source);
  return ["javac", "-encoding", "UTF-8", "-d", out, "-cp", out, source, ...others];
}

/** The class to start need not be named after its file, and may be in a package, so it is looked for among those built. */
function runJava(main: string, out: string): CommandLine | string {
  const source = readFileSync(main, "utf8");
  const start = readdirSync(out, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".class") && readFileSync(join(out, file)).includes("\x01\x00\x04main"))
    .map((file) => file.slice(0, -".class".length).split(sep))
    .find((path) =>
      source.match(/(?<=\b(?:class|record|enum|interface)\s+)[\p{L}\d_$]+/gu)?.includes(path[path.length - 1]),
    );
  // Without this option, a Java process that is killed leaves a file in the temporary folder.
  return start ? ["java", "-XX:-UsePerfData", "-cp", out, start.join(".")] : `${basename(main)} has no main method.`;
}
