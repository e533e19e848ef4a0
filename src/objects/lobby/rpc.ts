// What a lobby is asked, and what it answers. Two releases meet during a deploy, so these may only grow.
import { PRESETS } from "../../domain/rules/presets.ts";
import { type Settings, type StoredSettings, USUAL_SECONDS } from "../../domain/rules/settings.ts";
import { digest } from "../../platform/secrets.ts";
import type { Json } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { SeatRequest } from "../../protocol/requests.ts";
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
    request: SeatRequest,
    idempotencyKey?: string,
    options?: MatchOptions,
  ): Promise<CallResult<Match>>;
}

/** Callers meet if this is the same. For a preset as it stands it is as in release 0.1, or a deploy would strand waiters. */
export function lobbyName({ preset, rules, rated }: Settings, pool: string): string {
  const name = `${preset}/${pool.normalize("NFKC").toLowerCase()}`;
  const spelled = JSON.stringify(rules);
  if (!rated && spelled === JSON.stringify({ ...PRESETS[preset].rules, turnSeconds: USUAL_SECONDS })) return name;
  return `${rated ? "rated" : "casual"} ${digest(spelled)}/${name}`;
}
