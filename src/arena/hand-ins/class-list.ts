// Reads the BOTs of a run. A teacher gives a whole folder as `submissions/*`, so not all of them are programs.
import { basename, resolve } from "node:path";
import { accept, type Result } from "../../domain/result.ts";
import { type BotSpec, parseBot, type Upload } from "../programs/bot-spec.ts";
import { isSource } from "../programs/languages.ts";
import { withDistinctNames } from "../programs/names.ts";
import { isClutter, statOf } from "./files.ts";
import { isZip } from "./private-copy.ts";

export interface ClassList {
  readonly specs: readonly BotSpec[];
  /** A sentence for each BOT that is left out. */
  readonly warnings: readonly string[];
}

/** Canvas calls a file STUDENT_USERID_FILEID_NAME, with LATE after a late student's name. */
const CANVAS_NAME = /^(?<student>.+?)_(?:LATE_)?(?<user>\d+)_(?<id>\d{3,})_(?<name>.+)$/i;
/** Canvas adds a number to a name that the student has used before, as in helper-1.py. */
const REPEAT_NUMBER = /-\d{1,2}(?=\.[^.]+$|$)/;

interface CanvasFile {
  readonly student: string;
  readonly user: string;
  /** It is higher for a later upload. */
  readonly id: number;
  readonly upload: Upload;
}

/** `feedback` is the folder that this run writes its pages to, which an earlier run may have left among the hand-ins. */
export function parseClassList(inputs: readonly string[], feedback?: string): Result<ClassList> {
  const specs: BotSpec[] = [];
  const warnings: string[] = [];
  const canvasFiles: CanvasFile[] = [];
  for (const input of inputs) {
    const stats = inputs.length > 1 ? statOf(input) : undefined;
    if (stats && isClutter(basename(input))) continue;
    const canvasFile = stats?.isFile() && parseCanvasName(input);
    const bot = parseBot(input);
    if (canvasFile) canvasFiles.push(canvasFile);
    else if (stats && feedback !== undefined && resolve(input) === resolve(feedback))
      warnings.push(`${input} is left out, since it is the folder for feedback.`);
    else if (bot.ok) specs.push(bot.value);
    else if (stats?.isFile()) warnings.push(`${input} is left out, since it is no program.`);
    else return bot;
  }
  return accept({ specs: withDistinctNames([...specs, ...byStudent(canvasFiles)]), warnings });
}

function parseCanvasName(file: string): CanvasFile | undefined {
  const parts = CANVAS_NAME.exec(basename(file))?.groups;
  if (!parts) return undefined;
  const { student, user, id, name } = parts;
  return { student, user, id: Number(id), upload: { file: resolve(file), name } };
}

function byStudent(files: readonly CanvasFile[]): BotSpec[] {
  const students = new Map(files.map(({ student, user }) => [`${student}_${user}`, { student, user }]));
  return [...students].map(([nameWithId, { student, user }]) => {
    const namesakes = files.filter((file) => file.student === student);
    const own = namesakes.filter((file) => file.user === user).sort((a, b) => a.id - b.id);
    // Of two uploads under one name, the later is kept.
    const uploads = new Map(own.flatMap(({ upload }) => underOwnNames(upload)).map((each) => [each.name, each]));
    const name = own.length < namesakes.length ? nameWithId : student;
    return { name, source: { type: "uploads", uploads: [...uploads.values()] } };
  });
}

/** The student may have chosen a name such as odds-2.txt, so a data file keeps its number too. A source would be built twice. */
function underOwnNames(upload: Upload): Upload[] {
  const renamed = { ...upload, name: upload.name.replace(REPEAT_NUMBER, "") };
  return isSource(upload.name) || isZip(upload.name) ? [renamed] : [upload, renamed];
}
