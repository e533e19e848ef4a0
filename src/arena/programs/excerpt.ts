// Picks the lines that show the cause out of all that a compiler or a bot printed.
import { homedir } from "node:os";
import { basename, sep } from "node:path";
import { pathToFileURL } from "node:url";

const SHOWN_LINES = 16;
const SHOWN_CHARS = 1500;
const LAST_LINES = 6;
/** Node prints the line of source a few lines above the message. */
const LINES_AROUND_CAUSE = 4;
const COMPILER_ERROR = /(^|: )(fatal )?error(\[\w+\])?: |undefined reference|multiple definition/;
/** The lines with which each language's runtime gives the message of a crash. */
const CRASH_MESSAGES = [
  /^Exception in thread /,
  /^Caused by: /,
  /^[\w.]*(Error|Exception)( \[\w+\])?(:|$)|^FATAL ERROR/,
  /^thread .* panicked at |^panic: |^fatal error: |^terminate called /,
];
/** Java says this of the options that a sandbox gives it. */
const JAVA_NOTICE = /^Picked up JAVA_TOOL_OPTIONS.*\n/gm;

/** Makes paths relative to these folders, since the bot's author has the files somewhere else. */
export function withOwnPaths(output: string, folders: readonly string[]): string {
  const prefixes = folders
    .filter((folder) => basename(folder))
    .flatMap((folder) => [`${pathToFileURL(folder)}/`, folder + sep]);
  return prefixes
    .reduce((text, prefix) => text.replaceAll(prefix, ""), output.replace(JAVA_NOTICE, ""))
    .replaceAll(`"${homedir()}${sep}`, `"~${sep}`);
}

/** From the compiler's first error on, since the later ones often follow from it. */
export function buildExcerpt(output: string): string[] {
  const lines = linesOf(output);
  // The two lines before an error may name the function and the header that it is in.
  const start = Math.max(0, lines.findIndex((line) => COMPILER_ERROR.test(line)) - 2);
  return lines.slice(start, start + SHOWN_LINES);
}

/** The end of a bot's standard error, with the message of its crash and its own lines in the stack, however far back they are. */
export function crashExcerpt(output: string, ownFiles: readonly string[]): string[] {
  const lines = linesOf(output);
  if (lines.length <= SHOWN_LINES) return lines;
  const own = [...lines.keys()].filter((index) => ownFiles.some((name) => lines[index].includes(name)));
  const causes = [
    // A script may run a compiler.
    lines.findIndex((line) => COMPILER_ERROR.test(line)),
    ...CRASH_MESSAGES.map((message) => lines.findLastIndex((line) => message.test(line))),
  ].filter((index) => index >= 0);
  // Python lists the innermost call last, with its source on the next line. The other languages list it first.
  const innermost = causes.flatMap((cause) => [
    own.find((index) => index > cause),
    own.findLast((index) => index < cause),
  ]);

  const isShown = (index: number): boolean =>
    index >= lines.length - (causes.length > 0 ? LAST_LINES : SHOWN_LINES) ||
    causes.some((cause) => Math.abs(index - cause) <= LINES_AROUND_CAUSE) ||
    innermost.includes(index) ||
    innermost.includes(index - 1);
  return lines.flatMap((line, index) => (isShown(index) ? line : index > 0 && isShown(index - 1) ? "…" : []));
}

export function shortened(text: string): string {
  return text.length > SHOWN_CHARS ? `${text.slice(0, SHOWN_CHARS)}…` : text;
}

function linesOf(text: string): string[] {
  return text.trim() ? text.trimEnd().split(/\r?\n/).map(shortened) : [];
}
