import { parseArgs } from "node:util";
import { parseFragment } from "../client/link.ts";
import { PRESET_NAMES, PRESETS, type PresetName } from "../domain/presets.ts";
import { LEVELS, type Level, type RulesInput } from "../domain/rules.ts";
import { isRecord, matchName, quote } from "../domain/text.ts";

const OPPONENTS = ["computer", "friend", "match", "hotseat", "none"] as const;

export class UsageError extends Error {}

export interface Invitation {
  readonly id: string;
  readonly invite: string;
}

export interface PlayOptions {
  readonly preset: PresetName;
  readonly opponent: (typeof OPPONENTS)[number];
  readonly join?: Invitation;
  readonly level?: Level;
  readonly pool?: string;
  readonly name?: string;
  readonly random: boolean;
  readonly rules: RulesInput;
  readonly seed?: string;
  readonly url?: string;
}

export interface ServeOptions {
  readonly port: number;
  readonly data: string;
}

const text = { type: "string" } as const;
const flag = { type: "boolean" } as const;

export function parseServeOptions(args: string[]): ServeOptions {
  const { port = "8787", data = ".battleship" } = parseArgs({ args, options: { port: text, data: text } }).values;
  if (!/^\d+$/.test(port) || Number(port) > 65_535)
    throw new UsageError(`--port takes 0 to 65535, not ${quote(port)}.`);
  return { port: Number(port), data };
}

export function parsePlayOptions(args: string[]): PlayOptions {
  const texts = {
    preset: text,
    opponent: text,
    join: text,
    level: text,
    pool: text,
    name: text,
    rules: text,
    seed: text,
    url: text,
  };
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { ...texts, random: flag, hints: flag, cheat: flag },
  });
  const named = [...positionals, values.preset ?? ""].join(" ").trim();
  const preset = named ? choice("The preset", named, PRESET_NAMES) : "classic";
  const opponent =
    values.opponent === undefined ? defaultOpponent(preset, values) : choice("--opponent", values.opponent, OPPONENTS);

  const forbid = (why: string, ...names: (keyof typeof values)[]): void => {
    const given = names.find((name) => values[name] !== undefined);
    if (given) throw new UsageError(`--${given} does not go with ${why}.`);
  };
  if (values.join !== undefined)
    forbid("--join: the host chose the game", "preset", "opponent", "level", "rules", "seed", "hints", "cheat");
  if (opponent === "match")
    forbid("a quick match, which plays a preset as it is", "level", "rules", "seed", "hints", "cheat");
  else forbid("anything but --opponent match", "pool");

  const link = values.join === undefined ? undefined : parseUrl("--join", values.join);
  return {
    preset,
    opponent,
    join: link && invitationIn(link),
    level: values.level === undefined ? undefined : choice("--level", values.level, LEVELS),
    pool: values.pool,
    name: values.name,
    random: values.random ?? false,
    rules: { ...parseRules(values.rules), ...(values.hints && { hints: true }), ...(values.cheat && { cheat: true }) },
    seed: values.seed,
    url: values.url === undefined ? link?.origin : parseUrl("--url", values.url).href.replace(/\/?([?#].*)?$/, ""),
  };
}

function defaultOpponent(
  preset: PresetName,
  given: { join?: string; pool?: string; level?: string },
): PlayOptions["opponent"] {
  if (given.join !== undefined) return "friend";
  if (given.pool !== undefined) return "match";
  const { opponent } = PRESETS[preset];
  if (opponent !== "human") return opponent;
  return given.level === undefined ? "hotseat" : "computer";
}

function choice<Name extends string>(what: string, input: string, names: readonly Name[]): Name {
  const name = matchName(input, names);
  if (name) return name;
  throw new UsageError(`${what} must be one of ${names.join(", ")}, not ${quote(input)}.`);
}

function parseUrl(option: string, input: string): URL {
  const typed = input.trim();
  const scheme = /^(localhost|127\.|\[::1\])/i.test(typed) ? "http" : "https";
  const address = typed.includes("://") ? typed : `${scheme}://${typed}`;
  // The input is not repeated, since it may hold an invite.
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new UsageError(`${option} takes an http or https address.`);
  return new URL(address);
}

function invitationIn(link: URL): Invitation {
  const { id, invite } = parseFragment(link.hash) ?? {};
  if (id && invite) return { id, invite };
  throw new UsageError("--join takes the whole invite link. Put it in quotes, since it has a # and an &.");
}

function parseRules(json = "{}"): RulesInput {
  try {
    const rules: unknown = JSON.parse(json);
    if (isRecord(rules)) return rules;
  } catch {
    // Reported below, like any other value that is no object.
  }
  throw new UsageError(`--rules takes a JSON object, as in '{"rows": 8}'.`);
}
