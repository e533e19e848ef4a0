// The game that the menu's choices ask for.
import type { CreateRequest } from "../../../client/index.ts";
import { HANDLE } from "../../../competition/handles.ts";
import { faultInName, MAX_NAME_LENGTH } from "../../../domain/input/names.ts";
import { accept, type Refusal, type Result, refuse } from "../../../domain/result.ts";
import { PRESETS } from "../../../domain/rules/presets.ts";
import { USUAL_SECONDS } from "../../../domain/rules/settings.ts";
import { say } from "../words/say.ts";
import { type Choices, isSolo, levelOf } from "./choices.ts";
import { changedRules, playableRules } from "./own-rules.ts";

/** Whom the pressed button asks to play. `shared` is a second person at this device. */
export type Against = "computer" | "friend" | "stranger" | "hall" | "shared" | { readonly challenge: string };

export interface NewGame {
  readonly attributes: Readonly<Record<string, string>>;
  /** What the site adds to the element's request. */
  readonly extras: Pick<CreateRequest, "rated" | "challenge" | "listed">;
}

/** Long enough for a game that is played over days, and yet it ends one whose other side has walked away. */
export const FRIEND_SECONDS = 3 * 86_400;

export function newGameFor(choices: Choices, against: Against): Result<NewGame> {
  const { preset, name, place, rated } = choices;
  const challenge = typeof against === "object" ? against.challenge : undefined;
  const turnSeconds = clockFor(choices, against);
  if (challenge !== undefined && !HANDLE.test(challenge)) return refusal(say("menu.noRival"));
  if (name.trim() && faultInName(name.trim())) return refusal(say("menu.badName", { max: MAX_NAME_LENGTH }));
  if (rated && against === "shared") return refusal(say("menu.sharedRated"));
  if (!turnSeconds && needsClock(choices, against)) return refusal(say("menu.needsClock"));
  if (isSolo(preset) && against !== "computer") return refusal(say("menu.needsTwo"));
  const playable = playableRules(choices, PRESETS[preset]);
  const changed = playable.ok ? changedRules(choices, PRESETS[preset]) : playable;
  if (!changed.ok) return changed;

  const rules = rated ? {} : { ...changed.value, hints: choices.hints && against === "computer" };
  const opponent = against !== "computer" ? "human" : isSolo(preset) ? "none" : "computer";
  const attributes = {
    preset,
    name,
    fleet: place && opponent !== "none" ? "later" : "random",
    rules: JSON.stringify({ ...rules, turnSeconds }),
    ...(against === "stranger" ? { match: "" } : { opponent, level: opponent === "computer" ? levelOf(choices) : "" }),
  };
  const extras = {
    ...(rated && { rated }),
    ...(challenge && { challenge }),
    ...(against === "hall" && { listed: true }),
  };
  return accept({ attributes, extras });
}

/** Somebody who has no reason to come back must be able to lose on time. */
function needsClock({ rated }: Choices, against: Against): boolean {
  return rated || against === "stranger" || against === "hall";
}

function clockFor(choices: Choices, against: Against): number | null {
  if (choices.time !== "usual") return Number(choices.time) || null;
  if (against === "friend" || typeof against === "object") return FRIEND_SECONDS;
  return needsClock(choices, against) ? USUAL_SECONDS : null;
}

function refusal(detail: string): Refusal {
  return refuse("invalid_request", detail);
}
