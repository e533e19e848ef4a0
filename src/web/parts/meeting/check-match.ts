// It is loaded only for the `match` attribute, since it holds all the checks of the rules.
import type { MatchRequest } from "../../../client/index.ts";
import { faultInName, matchName } from "../../../domain/input/names.ts";
import { PRESET_NAMES } from "../../../domain/rules/presets.ts";
import { pairedSettings, resolveSettings } from "../../../domain/rules/settings.ts";
import { trouble } from "../../element/trouble.ts";

/** A quick match is not asked for until a click, so this throws at once what the server would refuse then. */
export function checkMatch({ preset, rules, pool }: MatchRequest): void {
  const poolFault = pool && faultInName(pool.trim());
  if (poolFault) throw trouble("match.refused", { message: `A pool's name ${poolFault}.` });
  const known = matchName(preset ?? "classic", PRESET_NAMES);
  const settings = known ? pairedSettings({ preset: known, rules }) : resolveSettings({ preset });
  if (!settings.ok) throw trouble("match.refused", { message: settings.detail });
}
