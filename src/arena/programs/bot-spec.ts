// Reads a BOT argument of a command line: a level, a file, a folder or a command. The rest of this folder follows from it:
//
//   names.ts, build.ts   Give each bot a name of its own, and something to run. languages.ts knows the compilers.
//   process-pool.ts      Lends a bot's processes to games, and asks again for an answer that is refused.
//   bot-process.ts       One process's pipes and clock, with process-group.ts and request-writer.ts.
//   explanation.ts       What a bot's author is told of a fault, with advice.ts.
import { readdirSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, extname, join, parse, resolve } from "node:path";
import { matchName } from "../../domain/input/names.ts";
import { accept, type Result, refuse } from "../../domain/result.ts";
import { LEVELS, type Level } from "../../domain/rules/rules.ts";
import { isRunnable, type Language, languageOf, SCRIPT } from "./languages.ts";

export type BotSource =
  | { readonly type: "level"; readonly level: Level }
  | { readonly type: "command"; readonly command: string }
  /** The main file comes first. A bot that was given as a folder runs in it. */
  | { readonly type: "files"; readonly language: Language; readonly files: readonly string[]; readonly folder?: string }
  /** A folder with nothing to run. */
  | { readonly type: "nothing"; readonly reason: string };

export interface BotSpec {
  readonly name: string;
  /** The name was given, as in `NAME=BOT`. */
  readonly isNamed?: true;
  /** The whole path of its file or folder. For a command, that is the last file that it mentions. */
  readonly path?: string;
  readonly source: BotSource;
}

/** What a folder's main file may be called, in order of preference. */
const MAIN_NAMES = ["run", "bot", "main"];
const MAX_FILES_LISTED = 8;

/** @example parseBot("ed=java -jar ed.jar"); // { ok: true, value: { name: "ed", source: { type: "command", … } } } */
export function parseBot(input: string): Result<BotSpec> {
  const text = input.trim();
  const [, name, rest] = /^([\w-]+)=(.+)$/s.exec(text) ?? [];
  if (!name || statOf(text)) return parseUnnamed(text);
  // A shell on Windows leaves single quotes on.
  const bot = parseUnnamed(rest.replace(/^'([^']*)'$/, "$1").trim());
  if (bot.ok) return accept({ ...bot.value, name, isNamed: true });
  return looksLikeVariable(name) ? refuse(bot.code, `${bot.detail} ${variableAdvice(name, rest)}`) : bot;
}

export function looksLikeVariable(name: string): boolean {
  return /^[A-Z_][A-Z\d_]+$/.test(name);
}

/** For someone who wrote `DEPTH=3 python3 bot.py` as they would in a shell. */
export function variableAdvice(name: string, rest: string): string {
  return `${name}= gives the bot its name. To set a variable instead, begin the command with env, in quotes: "env ${name}=${rest}${/\s/.test(rest) ? "" : " COMMAND"}".`;
}

function parseUnnamed(text: string): Result<BotSpec> {
  const path = text.replace(/^~(?=[\\/])/, homedir());
  const stats = statOf(path);
  if (stats?.isFile()) return fileBot(path);
  const level = /[\\/.]/.test(text) ? undefined : matchName(text, LEVELS);
  if (level) return accept({ name: level, source: { type: "level", level } });
  if (stats?.isDirectory()) {
    const folder = resolve(path);
    return accept({ name: basename(folder), path: folder, source: sourceIn(folder) });
  }
  const words = text.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/^["']|["']$/g, "")) ?? [];
  if (words.length < 2)
    return refuse(
      "invalid_request",
      `There is no file ${text}. A bot is a file, a folder, a command in quotes, or one of ${LEVELS.join(", ")}.`,
    );
  const file = words.findLast((word) => statOf(word)?.isFile());
  const { name } = parse(file ?? words[0]);
  return accept({ name, path: file && resolve(file), source: { type: "command", command: text } });
}

function fileBot(file: string): Result<BotSpec> {
  const path = resolve(file);
  const language = languageOf(path) ?? (isRunnable(path) ? SCRIPT : undefined);
  if (language) return accept({ name: parse(path).name, path, source: { type: "files", language, files: [path] } });
  return refuse(
    "invalid_request",
    `${file} cannot be run. Make it executable, or give the command that runs it, in quotes.`,
  );
}

function sourceIn(folder: string): BotSource {
  let entries: string[];
  try {
    // Hidden files are left out, such as the ._bot.py that macOS puts in an archive.
    entries = readdirSync(folder)
      .filter((name) => !name.startsWith("."))
      .sort();
  } catch (error) {
    return { type: "nothing", reason: `Its folder cannot be read (${(error as NodeJS.ErrnoException).code}).` };
  }
  const files = entries.filter((name) => statOf(join(folder, name))?.isFile());
  const sources = files.filter(languageOf);
  const called = (name: string) => (file: string) => parse(file).name.toLowerCase() === name;
  // A source comes before a file of the same name with no extension, which is often a build from another machine.
  const choices = MAIN_NAMES.flatMap((name) => [
    sources.filter(called(name)),
    files.filter((file) => !extname(file)).filter(called(name)),
  ]);
  const [main, ...rivals] = choices.find(({ length }) => length > 0) ?? sources;
  if (main === undefined)
    return { type: "nothing", reason: `Its folder has nothing to run. It holds ${listOf(entries) || "no files"}.` };
  if (rivals.length > 0)
    return { type: "nothing", reason: `Its folder has more than one file to run: ${listOf([main, ...rivals])}.` };
  const language = languageOf(main) ?? SCRIPT;
  const others = sources.filter((file) => file !== main && languageOf(file) === language);
  return { type: "files", language, files: [main, ...others].map((file) => join(folder, file)), folder };
}

function listOf(names: readonly string[]): string {
  return [...names.slice(0, MAX_FILES_LISTED), ...(names.length > MAX_FILES_LISTED ? ["…"] : [])].join(", ");
}

/** The files that a run must not overwrite with its own output. */
export function filesOf({ path, source }: BotSpec): readonly string[] {
  return source.type === "files" ? source.files : path ? [path] : [];
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}
