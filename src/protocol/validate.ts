import type * as z from "zod";
import { quote } from "../domain/format/text.ts";
import { accept } from "../domain/result.ts";
import { type Fault, failureOf } from "./faults.ts";
import type { CallResult } from "./problems.ts";

/** Schemas word their errors to follow a field's name, as in "must be true or false". */
export function validate<T>(schema: z.ZodType<T>, input: unknown): CallResult<T> {
  const result = schema.safeParse(input);
  return result.success ? accept(result.data) : failureOf(result.error.issues.flatMap((issue) => faultsOf(issue, [])));
}

/** For a header or a query parameter, which no pointer into the body can name. */
export function validateParameter<T>(name: string, schema: z.ZodType<T>, input: unknown): CallResult<T> {
  const result = schema.safeParse(input);
  if (result.success) return accept(result.data);
  return { ok: false, code: "invalid_request", detail: `${name} ${result.error.issues[0].message}.` };
}

function faultsOf(issue: z.core.$ZodIssue, parent: readonly PropertyKey[]): Fault[] {
  const path = [...parent, ...issue.path];
  if (issue.code === "unrecognized_keys") {
    return issue.keys.map((key) => ({
      path: [...path, key],
      within: path[0],
      detail: `${quote(key)} ${issue.message}.`,
    }));
  }
  // The branch of a union that got furthest into the value is the one that the sender meant.
  const meant = issue.code === "invalid_union" && issue.errors.find((branch) => branch.some(isBelowSurface));
  if (meant) return meant.flatMap((inner) => faultsOf(inner, path));
  return [
    { path, within: path[0], detail: `${path.length > 0 ? quote(path.join(".")) : "The body"} ${issue.message}.` },
  ];
}

function isBelowSurface(issue: z.core.$ZodIssue): boolean {
  return issue.path.length > 0 || issue.code === "unrecognized_keys";
}
