// What a lobby is asked, and what it answers. Two releases meet during a deploy, so these may only grow.
import { withoutNewDefaults } from "../../domain/rules/added-rules.ts";
import { PRESETS } from "../../domain/rules/presets.ts";
import { type Settings, type StoredSettings, USUAL_SECONDS } from "../../domain/rules/settings.ts";
import { digest } from "../../platform/secrets.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { SeatChoice } from "../../protocol/requests.ts";
import type { SeatReply } from "../../protocol/wire.ts";
import type { GameNews, Identity } from "../game/rpc.ts";

export interface Match {
  readonly id: string;
  readonly waiting: boolean;
  readonly body: Json<SeatReply>;
  readonly news?: GameNews;
}

export interface MatchOptions {
  /** Where the caller is. A room is otherwise made near its lobby, and never moves. */
  readonly near?: DurableObjectLocationHint;
  readonly player?: Identity;
  /** Only finish what an earlier call with this idempotency key began, and otherwise refuse with `not_allowed`. */
  readonly onlyRetry?: boolean;
}

export interface LobbyRpc {
  match(
    settings: StoredSettings,
    request: SeatChoice,
    idempotencyKey?: string,
    options?: MatchOptions,
  ): Promise<CallResult<Match>>;
}

/**
 * Callers meet in the lobby of this name. Rules that an earlier release knew must keep the name that it gave them, or a
 * deploy would strand those who are waiting. So newer rules are left out at their defaults, and a casual game of an
 * unchanged preset has the short name of release 0.1.
 */
export function lobbyName({ preset, rules, rated }: Settings, pool: string): string {
  const name = `${preset}/${pool.normalize("NFKC").toLowerCase()}`;
  const json = JSON.stringify(withoutNewDefaults(rules));
  const presetJson = JSON.stringify(withoutNewDefaults({ ...PRESETS[preset].rules, turnSeconds: USUAL_SECONDS }));
  if (!rated && json === presetJson) return name;
  return `${rated ? "rated" : "casual"} ${digest(json)}/${name}`;
}
