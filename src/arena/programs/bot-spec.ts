// Reads a BOT argument of a command line: a level, a command, a file, a folder or an archive. The rest of this folder
// follows from it:
//
//   names.ts, build.ts   Give each bot a name of its own, and something to run. languages.ts knows the compilers.
//   process-pool.ts      Lends a bot's processes to games, and asks again for an answer that is refused.
//   bot-process.ts       One process's pipes and clock, with process-group.ts and request-writer.ts.
//   explanation.ts       What a bot's author is told of a fault, with excerpt.ts and advice.ts.
import { homedir } from "node:os";
import { basename, parse, resolve } from "node:path";
import { matchName } from "../../domain/input/names.ts";
import { accept, type Result, refuse } from "../../domain/result.ts";
import { LEVELS, type Level } from "../../domain/rules/rules.ts";
import { statOf } from "../hand-ins/files.ts";
import { isRunnable, languageOf } from "./languages.ts";

/** A file that was handed in, and the name that its author knows it by. */
export interface Upload {
  readonly file: string;
  readonly name: string;
}

/** All paths are whole. */
export type HandIn =
  | { readonly type: "file"; readonly file: string }
  | { readonly type: "folder"; readonly folder: string }
  /** An archive, or one student's files out of a flat download. They are treated as a folder. */
  | { readonly type: "uploads"; readonly uploads: readonly Upload[] };

export type BotSource =
  { readonly type: "level"; readonly level: Level } | { readonly type: "command"; readonly command: string } | HandIn;

export interface BotSpec {
  readonly name: string;
  /** The name was given, as in `NAME=BOT`. */
  readonly isNamed?: true;
  /** The whole path of its file or folder. For a command, that is the last file that it mentions. */
  readonly path?: string;
  readonly source: BotSource;
}

/** Only a zip is unpacked. The others are hand-ins too, so that their authors get a row and are told why. */
const ARCHIVE = /\.(zip|7z|rar|tgz|tar(\.\w+)?)$/i;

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

function looksLikeVariable(name: string): boolean {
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
    return accept({ name: basename(folder), path: folder, source: { type: "folder", folder } });
  }
  const words = text.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/^["']|["']$/g, "")) ?? [];
  if (words.length < 2)
    return refuse(
      "invalid_request",
      `There is no file ${text}. A bot is a file, a folder, a zip, a command in quotes, or one of ${LEVELS.join(", ")}.`,
    );
  const file = words.findLast((word) => statOf(word)?.isFile());
  const { name } = parse(file ?? words[0]);
  return accept({ name, path: file && resolve(file), source: { type: "command", command: text } });
}

function fileBot(file: string): Result<BotSpec> {
  const path = resolve(file);
  const name = basename(path);
  if (ARCHIVE.test(name))
    return accept({
      name: name.replace(ARCHIVE, ""),
      path,
      source: { type: "uploads", uploads: [{ file: path, name }] },
    });
  if (languageOf(path) || isRunnable(path))
    return accept({ name: parse(path).name, path, source: { type: "file", file: path } });
  return refuse(
    "invalid_request",
    `${file} cannot be run. Make it executable, or give the command that runs it, in quotes.`,
  );
}

/** The files and the folder that a bot was given as. */
export function pathsOf({ path, source }: BotSpec): string[] {
  return source.type === "uploads" ? source.uploads.map(({ file }) => file) : path ? [path] : [];
}
