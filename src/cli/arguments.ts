// Readers of command-line values that several commands share. Each error names the option at fault.

import { quote } from "../domain/format/text.ts";
import { isRecord } from "../domain/input/guards.ts";
import { matchName } from "../domain/input/names.ts";
import type { Result } from "../domain/result.ts";
import { parseRules } from "../domain/rules/parse-rules.ts";
import { PRESET_NAMES, PRESETS, type PresetName } from "../domain/rules/presets.ts";
import type { RulesInput } from "../domain/rules/rules.ts";

export class UsageError extends Error {}

export const PRESETS_HELP = `\nPresets:\n${Object.values(PRESETS)
  .map(({ name, description }) => `  ${name.padEnd(13)}${description}`)
  .join("\n")}`;

export const RULES_HELP = `Override rules, as in '{"rows": 8, "ships": [4, 3, 2]}'`;

/** Gives a result's value. A refusal becomes a usage error, since the cause is something that the user typed. */
export function usable<T>(result: Result<T>, prefix = ""): T {
  if (result.ok) return result.value;
  throw new UsageError(prefix + result.detail);
}

export function oneOf<Name extends string>(what: string, names: readonly Name[]): (input: string) => Name {
  return (input) => {
    const name = matchName(input, names);
    if (name) return name;
    throw new UsageError(`${what} must be one of ${names.join(", ")}, not ${quote(input)}.`);
  };
}

export const parsePreset: (input: string) => PresetName = oneOf("The preset", PRESET_NAMES);

export function wholeNumber(option: string, min: number, max: number): (input: string) => number {
  return (input) => {
    const digits = input.trim().replace(/(?<=\d)[,_](?=\d{3}(\D|$))/g, "");
    if (/^\d+$/.test(digits) && Number(digits) >= min && Number(digits) <= max) return Number(digits);
    throw new UsageError(`${option} takes a whole number from ${min} to ${max}, not ${quote(input)}.`);
  };
}

export function parseUrl(option: string, input: string): URL {
  const typed = input.trim();
  // A machine on a private network seldom has a certificate.
  const scheme = /^(localhost\b|(127|10|192\.168|172\.(1[6-9]|2\d|3[01]))\.\d|\[::1\]|[\w-]+\.local\b)/i.test(typed)
    ? "http"
    : "https";
  const address = typed.includes("://") ? typed : `${scheme}://${typed}`;
  // The input is not repeated, since it may hold an invite.
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new UsageError(`${option} takes an http or https address.`);
  return new URL(address);
}

/** A server's address in one spelling, without `/v1`. */
export function parseServer(input: string): string {
  const { origin, pathname } = parseUrl("--url", input);
  return origin + pathname.replace(/(\/v1)?\/*$/, "");
}

export function parseRulesOption(json: string): RulesInput {
  let given: unknown;
  try {
    given = JSON.parse(json);
  } catch {
    // Reported below, like any other value that is no object.
  }
  if (!isRecord(given)) throw new UsageError(`--rules takes a JSON object, as in '{"rows": 8}'.`);
  usable(parseRules(given, PRESETS.classic.rules), "--rules: ");
  return given;
}

/** Refuses the first of these options that was given. */
export function forbid<Options extends object>(
  options: Options,
  why: string,
  ...names: (keyof Options & string)[]
): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given)
    throw new UsageError(
      `--${given.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)} does not go with ${why}.`,
    );
}
