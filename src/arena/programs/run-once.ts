import { describeLimit, type Limit, LimitWatch, limitBlamedIn } from "../sandbox/limits.ts";
import { killGroup, type Program, startGroup } from "./process-group.ts";

export interface Outcome {
  /** What went wrong, in words that can follow the name of a file. */
  readonly failure?: string;
  /** The start of what it printed. */
  readonly output: string;
}

const KEPT_OUTPUT_CHARS = 100_000;

/** Runs a program that takes no input, such as a compiler, to its end. */
export function runOnce(program: Program, seconds: number): Promise<Outcome> {
  const { limits } = program;
  const child = startGroup(program);
  let output = "";
  for (const pipe of [child.stdout, child.stderr])
    pipe.setEncoding("utf8").on("data", (text: string) => {
      output += text.slice(0, KEPT_OUTPUT_CHARS - output.length);
    });
  child.stdin.end();
  return new Promise((resolve) => {
    const end = (failure?: string): void => {
      clearTimeout(timer);
      killGroup(child);
      resolve({ failure, output });
    };
    const fail = (limit?: Limit): void =>
      end(limit && limits ? `does not build within the limit of ${describeLimit(limit, limits)}` : "does not build");
    const timer = setTimeout(end, seconds * 1000, `was still not built after ${seconds} seconds`);
    if (limits) new LimitWatch(child, limits, fail);
    child.on("error", ({ message }) => end(`does not build: ${message}`));
    child.on("close", (code) => (code === 0 ? end() : fail(limitBlamedIn(output))));
  });
}
