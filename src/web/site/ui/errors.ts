import type { BattleshipError } from "../../../client/index.ts";
import { DAY_MS } from "../../../domain/time.ts";
import { phraseOf } from "../../element/trouble.ts";
import { formatDate } from "../words/format.ts";
import { say } from "../words/say.ts";

/** Sentences to show in place of the usual ones, by error code. */
export type Wording = Readonly<Record<string, string>>;

export function describeError(error: unknown, wording: Wording = {}): string {
  const { code, message } = error as BattleshipError;
  // An error without a code was thrown by the page, which has put it into words already.
  if (!code) return message;
  const { key, slots } = phraseOf(error);
  const usual: Wording = {
    "error.allowance_spent": describeAllowance(),
    "error.unauthorized": say("site.keyRefused"),
    "error.unreachable": say("site.unreachable"),
  };
  return wording[code] ?? usual[key] ?? say(key, slots);
}

/** For what is tried again by itself. Its `usual` words would promise too much when only the next day can help. */
export function describeFailure(error: unknown, usual: string): string {
  return (error as BattleshipError).code === "allowance_spent" ? describeAllowance() : usual;
}

/** Cloudflare renews a day's allowance at midnight UTC. */
function describeAllowance(): string {
  const midnight = Math.ceil(Date.now() / DAY_MS) * DAY_MS;
  return say("site.allowanceSpent", { time: formatDate(midnight, { timeStyle: "short" }) });
}
