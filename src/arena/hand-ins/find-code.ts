// Finds the program in a hand-in, wherever the student's editor put it.
import { dirname, join, posix } from "node:path";
import { accept, type Result, refuse } from "../../domain/result.ts";
import { type Code, isBinary, isSource, type Language, languageOf, SCRIPT } from "../programs/languages.ts";
import { readSource } from "./encodings.ts";
import { listOf } from "./files.ts";

/** A file that might be the main one. */
interface Source {
  /** Within the hand-in, with `/` between its parts. */
  readonly path: string;
  /** The same, without the wrapper folders that all the sources are in. */
  readonly innerPath: string;
  /** Its name without the extension. */
  readonly stem: string;
  readonly language: Language;
  /** Without the comments of a compiled language. */
  readonly text: string;
}

/** What a main file may be called, in order of preference. */
const MAIN_NAMES = ["run", "bot", "main"];
const SIDE_FOLDER = /(^|\/)(build|cmake-build-\w+|dist|old|backups?|examples|docs)\//i;
const BUILD_SCRIPT = /(^|\/)((build|compile|install|setup)\.(sh|py|rs|bat|cmd)|__init__\.py|[^/]*\.config\.\w+)$/i;
const TEST_FOLDER = /(^|\/)(tests?|__tests__)\//i;
const TEST_NAME = /^(conf)?[Tt]est(s|er)?($|[A-Z\d_-])|[._-](tests?|spec)$|[a-z]Test(s|er)?$/;
const TEST_LIBRARY = /^import (static )?org\.(junit|testng)\b/m;
const READS_INPUT = /stdin|\binput\(|System\.in|\bcin\b|scanf/i;
/** Comments, and what a C preprocessor may leave out. A helper often has a `main` for testing in one of these. */
const INACTIVE_TEXT = /\/\/[^\n]*|\/\*.*?(\*\/|$)|#if.*?(#endif|$)/gs;

/** `files` are the paths in the folder `root`. */
export function findCode(root: string, files: readonly string[]): Result<Code> {
  const paths = files.filter((path) => languageOf(path) || MAIN_NAMES.includes(posix.basename(path).toLowerCase()));
  if (paths.length === 0)
    return refuse("invalid_request", `It has nothing to run. It holds ${listOf(files) || "no files"}.`);
  const wrapper = sharedFolderOf(paths);
  const all = paths.map((path) => sourceAt(root, path, wrapper));
  const isCompiled = all.some(({ language }) => language.compile);
  const candidates = [
    ({ path }: Source) => !BUILD_SCRIPT.test(path),
    // A program that is already built often comes from another kind of machine.
    ({ path }: Source) => !isCompiled || !isBinary(join(root, path)),
    (source: Source) => !isAside(source),
  ].reduce<readonly Source[]>(prefer, all);
  const programs = programsAmong(candidates);
  const [main, ...rivals] = likeliest(programs);
  if (rivals.length > 0)
    return refuse("invalid_request", `It has more than one file to run: ${listOf([main, ...rivals].map(pathOf))}.`);

  const passedOver = candidates.filter(
    (each) => each !== main && (programs.includes(each) || rankOf(each) < MAIN_NAMES.length),
  );
  const headers = files.filter((path) => isSource(path) && !languageOf(path));
  return accept({
    language: main.language,
    root,
    files: [main, ...builtWith(main, all)].map(({ path }) => join(root, path)),
    ownFiles: [...new Set(all.map(({ path }) => posix.basename(path)))],
    headerFolders: [...new Set(headers.map((path) => dirname(join(root, path))))],
    folder: join(root, workingFolderOf(main, files)),
    passedOver: passedOver.map(pathOf),
  });
}

function sharedFolderOf(paths: readonly string[]): string {
  let folder = posix.dirname(paths[0]);
  while (folder !== "." && !paths.every((path) => path.startsWith(`${folder}/`))) folder = posix.dirname(folder);
  return folder;
}

function sourceAt(root: string, path: string, wrapper: string): Source {
  const language = languageOf(path) ?? SCRIPT;
  const text = language.entry ? readSource(join(root, path)) : "";
  return {
    path,
    innerPath: wrapper === "." ? path : path.slice(wrapper.length),
    stem: posix.parse(path).name,
    language,
    text: language.compile ? text.replace(INACTIVE_TEXT, "") : text,
  };
}

const pathOf = ({ path }: Source): string => path;

/** Those that pass the test, or all of them if none does. */
function prefer<Item>(items: readonly Item[], test: (item: Item) => unknown): readonly Item[] {
  return items.some(test) ? items.filter(test) : items;
}

/** A test, an old version or the like. */
function isAside({ innerPath, stem, text }: Source): boolean {
  return SIDE_FOLDER.test(innerPath) || TEST_FOLDER.test(innerPath) || TEST_NAME.test(stem) || TEST_LIBRARY.test(text);
}

/** Those of `stems` that are words of this text. */
function stemsIn(text: string, stems: ReadonlySet<string>): Set<string> {
  const found = new Set<string>();
  for (const [word] of text.matchAll(/[\p{L}\d_]+(-[\p{L}\d_]+){0,9}/gu)) if (stems.has(word)) found.add(word);
  return found;
}

/** Leaves out the files that only serve a program in their own language. */
function programsAmong(sources: readonly Source[]): readonly Source[] {
  const stems = new Set(sources.map(({ stem }) => stem));
  const imports = new Map(
    sources.map(({ stem, language, text }) => [
      stem,
      stemsIn((language.imports && text.match(language.imports)?.join()) ?? "", stems),
    ]),
  );
  // Of two files that import each other, either may be the program.
  const imported = new Set(
    [...imports].flatMap(([stem, others]) => [...others].filter((other) => !imports.get(other)?.has(stem))),
  );
  const isProgram = ({ language, text, stem }: Source): boolean =>
    !language.entry || language.entry.test(text) || (!language.compile && !imported.has(stem));
  const programs = new Set(sources.filter(isProgram));
  const languages = new Set([...programs].map(({ language }) => language));
  return sources.filter((source) => programs.has(source) || !languages.has(source.language));
}

function rankOf({ stem }: Source): number {
  const rank = MAIN_NAMES.indexOf(stem.toLowerCase());
  return rank < 0 ? MAIN_NAMES.length : rank;
}

const depthOf = ({ path }: Source): number => path.split("/").length;

/** The nearest to the top, and then by name. More than one is left if nothing tells them apart. */
function likeliest(programs: readonly Source[]): readonly Source[] {
  const withLeast = (sources: readonly Source[], measure: (source: Source) => number): readonly Source[] => {
    const least = sources.reduce((low, source) => Math.min(low, measure(source)), Infinity);
    return sources.filter((source) => measure(source) === least);
  };
  const named = withLeast(withLeast(programs, depthOf), rankOf);
  const withExtension = prefer(named, ({ path }) => languageOf(path));
  return rankOf(named[0]) < MAIN_NAMES.length
    ? withExtension
    : prefer(withExtension, ({ text }) => READS_INPUT.test(text));
}

/** The other files that the compiler is given. One that is only named like a test, such as HitTest.java, is among them. */
function builtWith(main: Source, all: readonly Source[]): Source[] {
  const { language } = main;
  if (!language.compile) return [];
  const texts = all.filter((source) => source === main || !isAside(source)).map(({ text }) => text);
  const mentioned = stemsIn(texts.join(), new Set(all.map(({ stem }) => stem)));
  const isNeeded = (source: Source): boolean =>
    source.language === language &&
    (!isAside(source) || (mentioned.has(source.stem) && !TEST_LIBRARY.test(source.text))) &&
    (language.takesManyMains || !language.entry?.test(source.text));
  // A second copy of a file, deeper down, would clash with the first.
  const seen = new Set<string>();
  return [main, ...all.filter(isNeeded).sort((a, b) => depthOf(a) - depthOf(b))]
    .filter(({ stem, text }) => {
      const identity = `${/^package [\w.]+/m.exec(text)} ${stem}`;
      return !seen.has(identity) && seen.add(identity);
    })
    .slice(1);
}

/** A script runs in its own folder. Any other bot runs in the nearest folder, from its main file up, that has data in it. */
function workingFolderOf(main: Source, files: readonly string[]): string {
  const own = posix.dirname(main.path);
  if (main.language === SCRIPT) return own;
  const data = files.filter((path) => !isSource(path) && !path.endsWith(".class"));
  let folder = own;
  while (folder !== "." && !data.some((path) => path.startsWith(`${folder}/`))) folder = posix.dirname(folder);
  return data.length > 0 ? folder : own;
}
