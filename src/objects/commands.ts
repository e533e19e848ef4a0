import type { Command } from "../domain/decide.ts";
import { type Fact, type Shot, shotsBy } from "../domain/facts.ts";
import { accept } from "../domain/result.ts";
import { otherSeat, type SeatIndex } from "../domain/seat.ts";
import type { Outcome } from "../protocol/problems.ts";
import type { Action } from "../protocol/requests.ts";
import type { Entry } from "./game/log.ts";
import { fingerprint, KEY_REUSED } from "./idempotency.ts";
import type { Ledger } from "./ledger.ts";
import { play } from "./play.ts";

export interface Plan {
  /** What the command did, now or when its key was first used. */
  readonly facts: readonly Fact[];
  /** What to write, if anything. */
  readonly entry: Entry | null;
}

/** Decides a command without changing anything. A key that has been used answers as it did before. */
export function planCommand(ledger: Ledger, seat: SeatIndex, command: Command, key: string | undefined): Outcome<Plan> {
  const receipt =
    key === undefined ? undefined : { seat, key, command: fingerprint(command, ledger.game.settings.rules) };
  const earlier = receipt && ledger.entryWithKey(seat, receipt.key);
  if (earlier)
    return earlier.receipt?.command === receipt.command ? accept({ facts: earlier.facts, entry: null }) : KEY_REUSED;

  const decision = play(ledger.game, ledger.facts, seat, command);
  if (!decision.ok) return decision;
  const facts = decision.value;
  return accept({ facts, entry: facts.length > 0 ? { time: Date.now(), facts, receipt } : null });
}

/** The same for an action from the wire, whose refusal can point at the field that held the cells. */
export function planAction(ledger: Ledger, seat: SeatIndex, action: Action, key: string | undefined): Outcome<Plan> {
  if (action.type === "deploy") return planCommand(ledger, seat, { type: "deploy", fleet: action.fleet }, key);
  if (action.type !== "fire") return planCommand(ledger, seat, action, key);
  const plan = planCommand(ledger, seat, { type: "fire", cells: action.salvo ?? [action.at] }, key);
  if (plan.ok || (plan.code !== "invalid_cell" && plan.code !== "wrong_shot_count")) return plan;
  return { ...plan, field: action.salvo ? "salvo" : "at" };
}

/** The fields that an action's reply has beside the game. */
export interface Exchange {
  readonly shots?: readonly Shot[];
  readonly replies?: readonly Shot[];
}

export function exchangeOf(action: Action, seat: SeatIndex, facts: readonly Fact[]): Exchange {
  return action.type === "fire" ? { shots: shotsBy(seat, facts), replies: shotsBy(otherSeat(seat), facts) } : {};
}
