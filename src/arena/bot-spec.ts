// Reads the BOT arguments of a command line.
import { accessSync, constants, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, extname, resolve } from "node:path";
import { escapeUnprintable } from "../domain/format/text.ts";
import { matchName } from "../domain/input/names.ts";
import { accept, type Result, refuse } from "../domain/result.ts";
import { LEVELS, type Level } from "../domain/rules/rules.ts";

export interface Program {
  readonly command: string;
  readonly args: readonly string[];
  readonly shell: boolean;
}

export interface BotSpec {
  readonly name: string;
  readonly runs: Level | Program;
  /** The file that it was named after, if any. */
  readonly file?: string;
}

const PYTHON = process.platform === "win32" ? "py" : "python3";

/** @example parseBot("ed=java -jar ed.jar"); // { ok: true, value: { name: "ed", runs: { command: "java -jar ed.jar", … } } } */
export function parseBot(input: string): Result<BotSpec> {
  const text = input.trim();
  const path = text.replace(/^~(?=[\\/])/, homedir());
  if (isFile(path)) return fileBot(path);
  const [, name, rest] = /^([\w-]+)=(.+)$/s.exec(text) ?? [];
  if (name) {
    // A shell on Windows leaves single quotes on.
    const bot = parseBot(rest.replace(/^'([^']*)'$/, "$1"));
    return bot.ok ? accept({ ...bot.value, name }) : bot;
  }
  const level = matchName(text, LEVELS);
  if (level) return accept({ name: level, runs: level });
  const words = text.match(/"[^"]*"|'[^']*'|\S+/g)?.map((word) => word.replace(/^["']|["']$/g, "")) ?? [];
  if (words.length < 2)
    return refuse(
      "invalid_request",
      `There is no file ${text}. A bot is a file, a command in quotes, or one of ${LEVELS.join(", ")}.`,
    );
  const file = words.findLast(isFile);
  return accept({ name: nameOf(file ?? words[0]), runs: { command: text, args: [], shell: true }, file });
}

function fileBot(file: string): Result<BotSpec> {
  const path = resolve(file);
  const bot = (command: string, ...args: string[]): Result<BotSpec> =>
    accept({ name: nameOf(file), runs: { command, args, shell: /\.(bat|cmd)$/i.test(command) }, file });
  if (/\.py$/i.test(path)) return bot(PYTHON, "-u", path);
  if (/\.[cm]?js$/i.test(path)) return bot(process.execPath, path);
  try {
    accessSync(path, constants.X_OK);
    return bot(path);
  } catch {
    return refuse(
      "invalid_request",
      `${file} cannot be run. Make it executable, or give the command that runs it, in quotes.`,
    );
  }
}

/** Bots of one name are told apart by their folders, as a class's often are, or by their extensions, or by a number. */
export function withDistinctNames(bots: readonly BotSpec[]): BotSpec[] {
  const longerNames = [
    ({ name, file }: BotSpec): string => (file ? `${basename(dirname(resolve(file)))}/${name}` : name),
    ({ name, file = "" }: BotSpec): string => name + extname(file),
  ];
  const taken = new Set<string>();
  return bots.map((bot) => {
    const namesakes = bots.filter(({ name }) => name === bot.name);
    const longer = longerNames.find((nameFor) => new Set(namesakes.map(nameFor)).size > 1);
    const stem = escapeUnprintable(longer?.(bot) ?? bot.name);
    let name = stem;
    for (let number = 2; taken.has(name) || (name !== stem && bots.some((other) => other.name === name)); number++)
      name = `${stem}-${number}`;
    taken.add(name);
    return { ...bot, name };
  });
}

function nameOf(path: string): string {
  return escapeUnprintable(basename(path, extname(path)));
}

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
