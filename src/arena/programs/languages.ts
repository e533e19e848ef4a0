// How a bot's source file is run, or built and then run, by its extension.
import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, extname, join, sep } from "node:path";
import { CRASH_REPORTER } from "./crash-reporter.ts";
import { findOnPath, IS_WINDOWS } from "./process-group.ts";

/** A program and its arguments. */
export type CommandLine = readonly [command: string, ...args: string[]];

/** The program that was found in a hand-in. */
export interface Code {
  readonly language: Language;
  /** The folder of all its files. */
  readonly root: string;
  /** The main file, and then any others that its compiler is given. These paths, and the folders', are whole. */
  readonly files: readonly string[];
  /** The names of all its sources, by which its own lines are known in a stack. */
  readonly ownFiles: readonly string[];
  readonly headerFolders: readonly string[];
  /** The folder to run in. A bot that was given as one file has none. */
  readonly folder?: string;
  /** The other files that could have been taken for the main one, by their paths in `root`. */
  readonly passedOver: readonly string[];
}

export interface Language {
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** The compiler or interpreter that must be installed. */
  readonly tool?: string;
  /** The compiler's command, which prints no warnings, so that none can hide an error. `out` is an empty folder to build in. */
  readonly compile?: (code: Code, out: string) => CommandLine;
  /** The command that runs the bot, or else the reason why there is none. */
  readonly run: (main: string, out: string) => CommandLine | string;
  /** Matches a source that is a program. In a language that is not compiled, so is any source that no other imports. */
  readonly entry?: RegExp;
  /** Matches each statement that imports a file. */
  readonly imports?: RegExp;
  /** Sources that are programs too can be built with the main one. */
  readonly takesManyMains?: true;
  readonly takesByteOrderMark?: true;
  /** Whether it reads a source that begins so even if that is not UTF-8. */
  readonly takesAnyBytes?: (start: string) => boolean;
  /** How to flush, in a language that holds output back unless it is told to. */
  readonly flush?: string;
}

const binaryIn = (out: string): string => join(out, IS_WINDOWS ? "bot.exe" : "bot");
const runBinary: Language["run"] = (_, out) => [binaryIn(out)];

/** The installer from python.org gives Windows only `py`, and other installers only `python`. */
const PYTHON = IS_WINDOWS ? (findOnPath("py") ? "py" : "python") : "python3";
const HEADER = /\.(h|hh|hpp|hxx)$/i;
/** The start of a program for Linux or macOS, as `startOf` reads it. */
const EXECUTABLE = /^(\x7fELF|\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/;

/** A file with no extension, or an unknown one: a script, or a program that is already built. */
export const SCRIPT: Language = { extensions: [".sh"], run: runScript, takesAnyBytes: () => true };

const C = cFamily([".c"], IS_WINDOWS ? "gcc" : "cc", ["-x", "c"], "fflush(stdout)");

const LANGUAGES: readonly Language[] = [
  {
    extensions: [".py"],
    tool: PYTHON,
    run: (main) => [PYTHON, "-u", main],
    entry: /__name__ *==|^(for .*\bstdin\b|while True|main\()/m,
    imports: /^[ \t]*(from|import) .*/gm,
    takesByteOrderMark: true,
    takesAnyBytes: (start) => /^#.*coding[:=] *(?!utf-?8)\w/im.test(start),
  },
  {
    extensions: [".js", ".mjs", ".cjs"],
    tool: "node",
    run: (main) => [process.execPath, main],
    entry: /require\.main|import\.meta\.main|process\.argv\[1\]|^(for await|main\(|\w+\.on\(["']line)/m,
    imports: /(?<=(from|import|require)[ (]{0,3}["'])\.[^"'\n]*/g,
    takesByteOrderMark: true,
    takesAnyBytes: () => true,
  },
  SCRIPT,
  { extensions: IS_WINDOWS ? [".exe", ".com", ".bat", ".cmd"] : [], run: (main) => [main], takesAnyBytes: () => true },
  C,
  cFamily(
    [".cpp", ".cc", ".cxx"],
    IS_WINDOWS ? "g++" : "c++",
    ["-std=c++17", "-x", "c++"],
    "std::endl or fflush(stdout)",
  ),
  {
    extensions: [".rs"],
    tool: "rustc",
    // The compiler takes one file, and finds the others by that file's `mod` lines.
    compile: ({ files }, out) => [
      "rustc",
      "-O",
      "-Awarnings",
      "--edition=2021",
      "--crate-name=bot",
      "-o",
      binaryIn(out),
      files[0],
    ],
    run: runBinary,
    entry: /\bfn\s+main\s*\(/,
    takesByteOrderMark: true,
  },
  {
    extensions: [".go"],
    tool: "go",
    compile: ({ files }, out) => [
      "go",
      "build",
      "-o",
      binaryIn(out),
      ...files.filter((file) => dirname(file) === dirname(files[0])),
    ],
    run: runBinary,
    entry: /\bfunc\s+main\s*\(/,
    takesByteOrderMark: true,
  },
  {
    extensions: [".java"],
    tool: "javac",
    compile: compileJava,
    run: runJava,
    entry: /\bvoid\s+main\s*\(/,
    takesManyMains: true,
  },
];

/** `dialect` names the language, so that a file called BOT.C is not taken for C++. */
function cFamily(extensions: readonly string[], tool: string, dialect: readonly string[], flush: string): Language {
  const compile: Language["compile"] = ({ files, headerFolders }, out) => {
    const reporter = writeInto(out, "crash-reporter.c", CRASH_REPORTER);
    const headers = headerFolders.flatMap((folder) => ["-idirafter", folder]);
    return [tool, "-O2", "-g1", "-w", ...headers, "-o", binaryIn(out), ...dialect, ...files, reporter, "-lm"];
  };
  const reads = { takesByteOrderMark: true, takesAnyBytes: () => true } as const;
  return { extensions, tool, compile, run: runBinary, entry: /\bmain\s*\(/, flush, ...reads };
}

/** The language of a file that could be a main one. */
export function languageOf(file: string): Language | undefined {
  const extension = extname(file).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

/** The language of any source, a header included. */
export function sourceLanguageOf(file: string): Language | undefined {
  return HEADER.test(file) ? C : languageOf(file);
}

export function isSource(file: string): boolean {
  return sourceLanguageOf(file) !== undefined;
}

export function isBinary(file: string): boolean {
  return !languageOf(file) && startOf(file).includes("\0");
}

/** Whether a file of no known language can be run all the same. On a memory stick, even a spreadsheet is executable. */
export function isRunnable(file: string): boolean {
  return (
    interpreterOf(file) !== undefined || (isExecutable(file) && (!extname(file) || EXECUTABLE.test(startOf(file))))
  );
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
  if (!interpreter) return startOf(main).includes("\0") ? [main] : ["sh", main];
  if (!IS_WINDOWS) return [...interpreter, main];
  // On Windows, cross-spawn reads that line itself, and looks for the interpreter on the PATH.
  return /python/.test(interpreter.join()) ? [PYTHON, main] : [main];
}

/** What a script's `#!` line names. As for the system, all that follows the program is one argument. */
function interpreterOf(file: string): CommandLine | undefined {
  const [, command, argument] = /^(?:\xef\xbb\xbf)?#![ \t]*([^ \t\r\n\0]+)([^\n\0]*)/.exec(startOf(file)) ?? [];
  if (command === undefined) return undefined;
  const [program, ...args] = [command, argument].map((text) => Buffer.from(text, "latin1").toString().trim());
  return [program, ...args.filter(Boolean)];
}

/** Whether this is a script for a shell, with line ends that a shell cannot read. */
export function isScriptWithCrlf(file: string): boolean {
  const start = startOf(file);
  const isScript = (languageOf(file) ?? (extname(file) ? undefined : SCRIPT)) === SCRIPT;
  return isScript && start.includes("\r\n") && !start.includes("\0");
}

/** A character for each byte. It is empty for a file that cannot be read, which then fails as it is run, with the system's own reason. */
function startOf(file: string): string {
  try {
    const [descriptor, start] = [openSync(file, "r"), Buffer.alloc(1024)];
    const length = readSync(descriptor, start);
    closeSync(descriptor);
    return start.toString("latin1", 0, length);
  } catch {
    return "";
  }
}

/** Java wants a public class in a file of its own name, but a file is often renamed as it is handed in. */
function compileJava({ files: [main, ...others] }: Code, out: string): CommandLine {
  const text = readFileSync(main, "utf8");
  const [, publicClass] = /^public\s+(?:final\s+)?class\s+([\p{L}\d_$]+)/mu.exec(text) ?? [];
  const name = publicClass ? `${publicClass}.java` : basename(main).replace(/\.java$/i, ".java");
  const source = name === basename(main) ? main : writeInto(out, name, text);
  const classes = others.filter((file) => basename(file) !== "module-info.java");
  return ["javac", "-encoding", "UTF-8", "-nowarn", "-proc:none", "-d", out, "-cp", out, source, ...classes];
}

/** Under root a compiler in a sandbox runs as another user, so the file is for all to read. */
function writeInto(folder: string, name: string, text: string): string {
  const file = join(folder, name);
  writeFileSync(file, text);
  chmodSync(file, 0o644);
  return file;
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
