// What a bot's author should do about a fault, worked out from what this bot wrote and how it ended.
import { basename } from "node:path";
import { type Cell, cellAt, columnLetter, formatCell, isOnBoard, parseCell } from "../../domain/board/cell.ts";
import { markAt, UNTRIED } from "../../domain/board/grid.ts";
import { plural } from "../../domain/format/text.ts";
import { type BotRequest, type Fault, type FireRequest, readAnswer } from "../protocol.ts";
import type { Limit } from "../sandbox/limits.ts";
import type { Evidence } from "./bot-process.ts";
import { variableAdvice } from "./bot-spec.ts";
import type { Bot } from "./build.ts";
import { isScriptWithCrlf } from "./languages.ts";

const DEBUGGING =
  "Standard output is for answers alone, one line for each request. Print debugging text to standard error.";
const CELL_NAMES = "A cell's letter is its column and its number is its row, so grid[6][1] is B7.";
const CELL_IN_TEXT = /\b[A-Z]\d{1,2}\b/i;
const MISSING_FILE = /no such file|FileNotFound|NoSuchFile|ENOENT|cannot find the (file|path)/i;
const MISSING_COMMAND = /not found|not recognized/i;
const OWN_ABORT = /terminate called|Assertion/;
const MISSING_LIBRARY = /ModuleNotFoundError|ERR_MODULE_NOT_FOUND|Cannot find module/;

const ON_LIMIT: Readonly<Record<Limit, string>> = {
  memory:
    "One process plays many games, so look for something that grows with each of them, or for a table that is too large.",
  processes: "Start workers once and use them again, and wait for each one that ends.",
  disk: "Its own files count too. Look for a log or a cache that only grows.",
};

export function adviceOn(bot: Bot, request: BotRequest, fault: Fault, evidence: Evidence): string {
  const main = bot.code?.files[0];
  // A script that had begun to answer is read well enough by whatever runs it.
  if (main && evidence.answers === 0 && isScriptWithCrlf(main))
    return `${basename(main)} was saved with Windows line ends (CRLF), which a shell cannot read. Save it with LF line ends.`;
  if (fault.kind === "crashed") return onCrash(bot, evidence);
  if (fault.kind === "timeout") return onTimeout(bot, evidence);
  const { answer, extraLine } = evidence;
  if (answer === null) return DEBUGGING;
  if (extraLine !== null) {
    const isSalvo = request.type === "fire" && request.count > 1 && parseCell(extraLine, request.rules).ok;
    return isSalvo ? "Put all the cells of a salvo on one line, as in A1 B2 C3." : DEBUGGING;
  }
  if (!readAnswer(answer, request).ok)
    return 'A line that starts with {, [ or " is read as JSON. Write it with a JSON library, or answer in plain text. Debugging text belongs on standard error.';
  return request.type === "place" ? onFleet(answer, request) : onShots(answer, request);
}

function onCrash({ name, isNamed, source }: Bot, { ending, errorOutput, answers, limit }: Evidence): string {
  if (limit) return ON_LIMIT[limit];
  if (source.type === "command" && answers === 0 && MISSING_COMMAND.test(errorOutput) && ending !== 0)
    return `The shell did not find the command. ${isNamed ? variableAdvice(name, source.command) : "Check its spelling, and that it is installed."}`;
  if (MISSING_LIBRARY.test(errorOutput))
    return source.type === "file"
      ? "It imports something that is not there. Keep to the language's own library. If the file lies beside the bot, give the bot as its folder."
      : "It imports something that is not on this machine. Keep to the language's own library, or hand the missing file in too.";
  if (MISSING_FILE.test(errorOutput))
    return source.type === "folder" || source.type === "uploads"
      ? "It opens a file that is not there. It runs in its own folder, so put the file there and open it by its name alone, in the same case."
      : "It opens a file that is not in the current folder. If the file lies beside the bot, give the bot as its folder, and it will run in there.";
  if (ending === "SIGFPE") return "It divided by zero, or took a remainder by zero. Look for a list that can be empty.";
  if (ending === "SIGSEGV" || ending === "SIGBUS" || (ending === "SIGABRT" && !OWN_ABORT.test(errorOutput)))
    return "It used memory that is not its own. Look for an index outside the grid, more memory asked for than it may have, or a buffer that is too small for a request, which grows to many kilobytes.";
  if (ending === 0)
    return answers === 0
      ? "It ended without an answer. It must read a line, print an answer, and repeat that until its input ends."
      : `It ended after ${plural(answers, "answer")}. One process plays many games, so it must keep reading until its input ends.`;
  if (errorOutput.trim()) return "It stopped at an error of its own. Its standard error says where.";
  return ending === null
    ? "Check that the program which runs it is installed, and that it keeps its output open."
    : "It stopped and gave no reason. Run it by hand, and type the request in to see where.";
}

function onTimeout({ code }: Bot, { answer, answers, times }: Evidence): string {
  if (answer !== null) return "It wrote an answer, but did not end the line. Print a newline after each answer.";
  if (answers > 0) {
    const { limitMs, totalMs, slowestMs } = times;
    const limit = `The limit for an answer is ${limitMs} ms (--move-ms).`;
    if (times.answers === 0)
      return `${limit} It gave no answer in that time once it had started. Look for an endless loop, or make each search shorter.`;
    const took = `Its ${plural(times.answers, "earlier answer")} took ${Math.round(totalMs / times.answers)} ms on average, and ${Math.round(slowestMs)} ms at most.`;
    return slowestMs > limitMs / 4
      ? `${limit} ${took} Make each search shorter, or stop it by the clock, well before the limit.`
      : `${limit} ${took} So this request sent it into an endless loop, or a far longer search.`;
  }
  const how = code?.language.flush ? `, with ${code.language.flush}` : "";
  return `It never answered. Read one line at a time, not the whole input, and flush the output after each answer${how}. If it does both, look for an endless loop.`;
}

function onFleet(answer: string, { rules }: BotRequest): string {
  if (parseCell(answer, rules).ok)
    return `It answered with a shot, but the request's "type" is "place". Answer that with random, or with a fleet.`;
  if (/^[{["]|^later$/i.test(answer))
    return `Take the board's size and the ships from the request's "rules", or answer random to have the fleet placed for you.`;
  return `Answer "place" with random, or with a fleet in JSON. ${DEBUGGING}`;
}

function onShots(answer: string, request: FireRequest): string {
  const { count, rules } = request;
  if (/^random$/i.test(answer))
    return `Only "place" takes random. When the request's "type" is "fire", name a cell, as in B7.`;
  const read = readAnswer(answer, request);
  const inputs = read.ok && Array.isArray(read.value) ? read.value : [];
  const cells: string[] = [];
  for (const input of inputs) {
    const cell = parseCell(input, rules);
    if (!cell.ok) return onUnreadableCell(input, answer, request);
    if (cells.includes(formatCell(cell.value)))
      return "Choose different cells for a salvo. The grid does not change until the whole salvo is fired.";
    if (markAt(request.grid, cell.value) !== UNTRIED) return onTriedCell(cell.value, request);
    cells.push(formatCell(cell.value));
  }
  return `Name as many cells as the request's "count" says, which was ${count}. It can change from one move to the next.`;
}

function onUnreadableCell(input: unknown, answer: string, { rules, count }: FireRequest): string {
  const { rows, cols } = rules;
  if (typeof input !== "string")
    return `In [row, col] both count from 0, so the last cell is [${rows - 1}, ${cols - 1}].`;
  const [, letter, number] = /^([A-Z])(\d+)$/i.exec(input) ?? [];
  if (letter) {
    const cell = { row: Number(number) - 1, col: letter.toUpperCase().charCodeAt(0) - "A".charCodeAt(0) };
    if (cell.row < 0) return `Rows are counted from 1, not from 0, so add 1 to the row's index. ${CELL_NAMES}`;
    if (isOnBoard(swapped(cell), rules)) return `It has the row and the column swapped. ${CELL_NAMES}`;
    return `The columns are A to ${columnLetter(cols - 1)} and the rows are 1 to ${rows}. Take the size from the grid, and stop at its edges.`;
  }
  if (/^[\d\s,()-]+$/.test(answer))
    return `Two bare numbers could be either way round. Write B7, or [6, 1] for [row, col].`;
  if (answer.split(/[\s,;]+/).every((word) => parseCell(word, rules).ok))
    return count === 1
      ? `Name one cell, since the request's "count" was 1.`
      : "Put only spaces between the cells of a salvo.";
  if (CELL_IN_TEXT.test(answer))
    return `Print the ${count === 1 ? "cell" : "cells"} alone, with no other words. ${DEBUGGING}`;
  return `Answer "fire" with a cell, as in B7. ${DEBUGGING}`;
}

/** Ways to misname a cell, each with the cell that the bot would have meant. */
const SLIPS: readonly (readonly [meant: (cell: Cell) => Cell, slip: string])[] = [
  [({ row, col }) => ({ row: row + 1, col }), "it counts rows from 0"],
  [swapped, "it has the row and the column swapped"],
];

/** A bot that misnames cells repeats itself, since the cell that it wants stays untried. */
function onTriedCell(cell: Cell, { grid, rules, shots }: FireRequest): string {
  const names = shots.map(({ at }) => at);
  // A slip is suggested only if, at every shot of the game so far, the cell that was meant was still untried.
  const hints = SLIPS.filter(
    ([meant]) =>
      [...names.map(cellAt), cell]
        .map(meant)
        .every((each, shot) => isOnBoard(each, rules) && !names.slice(0, shot).includes(formatCell(each))) &&
      markAt(grid, meant(cell)) === UNTRIED,
  ).map(([meant, slip]) => `If it meant ${formatCell(meant(cell))}, ${slip}.`);
  const tried = `${formatCell(cell)} is already tried or known to be empty. Fire only where the request's grid has a ${UNTRIED}.`;
  return [tried, ...hints, ...(hints.length > 0 ? [CELL_NAMES] : [])].join(" ");
}

function swapped({ row, col }: Cell): Cell {
  return { row: col, col: row };
}
