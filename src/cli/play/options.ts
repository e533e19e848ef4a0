import { parseFragment } from "../../client/game/link.ts";
import { DAILY, PUZZLE_PRESETS } from "../../competition/puzzle.ts";
import type { FleetInput } from "../../domain/fleet/fleet.ts";
import { PRESETS, type PresetName } from "../../domain/rules/presets.ts";
import type { Level, RulesInput } from "../../domain/rules/rules.ts";
import { lastServer } from "../account/key-store.ts";
import { serverOf } from "../account/sign-in.ts";
import { forbid, parsePreset, parseUrl, UsageError } from "../arguments.ts";

export const OPPONENTS = ["computer", "friend", "match", "hotseat", "none"] as const;

type Opponent = (typeof OPPONENTS)[number];

/** The flags as they were typed. Each has been checked by itself, but not yet against the others. */
export interface PlayFlags {
  readonly preset?: string;
  /** One of `OPPONENTS`, or a handle after an @. */
  readonly opponent?: Opponent | `@${string}`;
  /** Its name, or `true` for the flag alone. */
  readonly puzzle?: string | true;
  readonly rated?: true;
  readonly anonymous?: true;
  readonly join?: string;
  readonly hall?: true;
  readonly level?: Level;
  readonly pool?: string;
  readonly name?: string;
  readonly random?: true;
  readonly place?: true;
  readonly fleet?: FleetInput;
  readonly hints?: true;
  readonly cheat?: true;
  readonly rules?: RulesInput;
  readonly first?: 0 | 1 | "random";
  readonly wait?: number;
  readonly seed?: string;
  readonly url?: string;
}

export interface GameLink {
  readonly url: string;
  readonly id: string;
  readonly invite?: string;
}

export interface PlayOptions extends Omit<PlayFlags, "join" | "random" | "hints" | "cheat"> {
  readonly preset: PresetName;
  readonly opponent: Opponent;
  readonly puzzle?: string;
  readonly challenge?: string;
  readonly join?: Required<GameLink>;
  readonly rules: RulesInput;
}

/** Checks that the flags go together, and fills in what they imply. */
export function playOptions(words: readonly string[], flags: PlayFlags): PlayOptions {
  const named = [...words, flags.preset ?? ""].join(" ").trim();
  const preset = named ? parsePreset(named) : "classic";
  if (flags.puzzle !== undefined) return puzzleOptions(preset, flags);
  const challenge = flags.opponent?.startsWith("@") ? flags.opponent.slice(1) : undefined;
  const opponent = challenge
    ? "friend"
    : (OPPONENTS.find((name) => name === flags.opponent) ?? defaultOpponent(preset, flags));
  if (flags.hall) forbid(flags, "--hall", "opponent", "join", "level", "seed", "hints", "cheat");
  if (opponent === "hotseat") forbid(flags, "two people at one keyboard", "rated");
  if (challenge || flags.rated) forbid(flags, "a challenge or a rated game", "anonymous");
  if (flags.join !== undefined)
    forbid(
      flags,
      "--join: the host chose the game",
      "preset",
      "opponent",
      "level",
      "rules",
      "seed",
      "hints",
      "cheat",
      "first",
      "wait",
      "rated",
    );
  if (opponent === "match") forbid(flags, "a quick match", "level", "seed", "hints", "cheat", "first", "wait");
  else forbid(flags, "anything but --opponent match", "pool");
  if (flags.random) forbid(flags, "--random", "place", "fleet");
  if (flags.place) forbid(flags, "--place", "fleet");

  const join = flags.join === undefined ? undefined : parseInvite(flags.join);
  return {
    ...flags,
    preset,
    opponent,
    puzzle: undefined,
    challenge,
    join,
    fleet: flags.random ? "random" : flags.fleet,
    rules: { ...flags.rules, ...(flags.hints && { hints: true }), ...(flags.cheat && { cheat: true }) },
    url: challenge || flags.rated || flags.hall ? serverOf(flags.url) : (flags.url ?? join?.url),
  };
}

/** A puzzle is the same for everyone, so nothing about its game can be chosen but the preset. */
function puzzleOptions(preset: PresetName, flags: PlayFlags): PlayOptions {
  const { puzzle, opponent, name, anonymous, url = lastServer() } = flags;
  if (!PUZZLE_PRESETS.includes(preset)) throw new UsageError(`--puzzle does not go with ${preset}.`);
  if (opponent !== "none") forbid(flags, "--puzzle", "opponent");
  forbid(
    flags,
    "--puzzle",
    "rated",
    "join",
    "hall",
    "level",
    "pool",
    "place",
    "fleet",
    "hints",
    "cheat",
    "rules",
    "first",
    "wait",
    "seed",
  );
  return { preset, opponent: "none", puzzle: puzzle === true ? DAILY : puzzle, name, anonymous, url, rules: {} };
}

function defaultOpponent(preset: PresetName, given: PlayFlags): Opponent {
  if (given.hall || given.join !== undefined || given.wait !== undefined) return "friend";
  if (given.pool !== undefined) return "match";
  const { opponent } = PRESETS[preset];
  if (opponent !== "human") return opponent;
  return given.level === undefined && !given.rated ? "hotseat" : "computer";
}

/** A page's link to a game, or the game's own address in the API. */
export function parseGameLink(option: string, input: string): GameLink | undefined {
  const { origin, pathname, hash } = parseUrl(option, input);
  const [, prefix, id] = /^(.*)\/v1\/games\/(\w+)/.exec(pathname) ?? [];
  if (id) return { url: origin + prefix, id };
  const link = parseFragment(hash);
  return link && { url: origin, id: link.id, invite: link.invite };
}

function parseInvite(input: string): Required<GameLink> {
  const link = parseGameLink("--join", input);
  if (link?.invite) return { ...link, invite: link.invite };
  throw new UsageError("--join takes the whole invite link. Put it in quotes, since it has a # and an &.");
}
