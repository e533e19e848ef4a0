import { escapeUnprintable } from "../domain/format/text.ts";
import type { Failure, ProblemCode } from "./problems.ts";

/** Something wrong at one place in a body. */
export interface Fault {
  readonly path: readonly PropertyKey[];
  readonly detail: string;
  /** The body's own field that holds the fault, which picks the code. An unknown field is in none. */
  readonly within: PropertyKey | undefined;
}

const MAX_LISTED = 10;
const CODE_OF_FIELD = new Map<unknown, ProblemCode>([
  ["rules", "invalid_rules"],
  ["fleet", "invalid_fleet"],
]);

export function failureOf(faults: readonly Fault[]): Failure {
  const codes = new Set(faults.map(({ within }) => CODE_OF_FIELD.get(within) ?? "invalid_request"));
  const [code] = codes;
  const listed = faults.slice(0, MAX_LISTED);
  return {
    ok: false,
    code: codes.size === 1 ? code : "invalid_request",
    detail: listed.map((fault) => fault.detail).join(" "),
    errors: listed.map(({ path, detail }) => ({ pointer: pointerTo(path), detail })),
  };
}

function pointerTo(path: readonly PropertyKey[]): string {
  return escapeUnprintable(path.map((step) => `/${String(step).replaceAll("~", "~0").replaceAll("/", "~1")}`).join(""));
}
