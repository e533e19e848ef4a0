import { placeFleet } from "../../computer/placement.ts";
import { playComputerTurn } from "../../computer/turn.ts";
import { randomFleet } from "../../domain/fleet/random-fleet.ts";
import { type Command, decide } from "../../domain/game/decide.ts";
import type { Dealer } from "../../domain/game/deployment.ts";
import { evolve } from "../../domain/game/evolve.ts";
import { type Fact, shotsBy } from "../../domain/game/facts.ts";
import { kindOf } from "../../domain/game/game.ts";
import { otherSeat, type SeatIndex } from "../../domain/game/seat.ts";
import { accept, type Result } from "../../domain/result.ts";
import { randomFrom, sealFleet } from "../../platform/secrets.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { Action } from "../../protocol/requests.ts";
import type { FireReply } from "../../protocol/wire/games.ts";
import { fingerprint, KEY_REUSED } from "../shared/idempotency.ts";
import type { Caller } from "./callers.ts";
import type { History } from "./history.ts";
import type { Entry } from "./log.ts";

const dealer: Dealer = {
  drawFleet(game, seat) {
    const { rules, level, seed } = game.settings;
    const random = randomFrom(seed, `fleet ${seat} ${game.seats[seat]?.deployments ?? 0}`);
    return level && kindOf(game, seat) === "computer" ? placeFleet(rules, level, random) : randomFleet(rules, random);
  },
  seal: sealFleet,
};

interface CommandOptions {
  readonly idempotencyKey?: string;
  /** The socket that the command came by. */
  readonly sender?: WebSocket;
  /** What to store in the same row. */
  readonly alongside?: Partial<Entry>;
}

/** An action from the wire, by HTTP or by socket. Gives the fields that its reply has beside the game. */
export function act(
  caller: Caller<SeatIndex>,
  action: Action,
  options: CommandOptions,
): CallResult<Partial<Omit<FireReply, "game">>> {
  if (action.type !== "fire") {
    const facts = runCommand(caller, action, options);
    return facts.ok ? accept({}) : facts;
  }
  const facts = runCommand(caller, { type: "fire", cells: action.salvo ?? [action.at] }, options);
  if (facts.ok) {
    const { viewer } = caller;
    return accept({ shots: shotsBy(viewer, facts.value), replies: shotsBy(otherSeat(viewer), facts.value) });
  }
  const isAboutCells = facts.code === "invalid_cell" || facts.code === "wrong_shot_count";
  return isAboutCells ? { ...facts, field: action.salvo ? "salvo" : "at" } : facts;
}

/** Decides a command and commits it. A repeated idempotency key gets its first answer again, and changes nothing. */
export function runCommand(
  caller: Caller<SeatIndex>,
  command: Command,
  { idempotencyKey: key, sender, alongside }: CommandOptions,
): CallResult<readonly Fact[]> {
  const { stored, history, viewer: seat } = caller;
  const { game } = history;
  const receipt = key === undefined ? undefined : { seat, key, command: fingerprint(command, game.settings.rules) };
  const earlier = receipt && history.entryWithKey(seat, receipt.key);
  if (earlier) return earlier.receipt?.command === receipt.command ? accept(earlier.facts) : KEY_REUSED;

  const decision = decideWithComputer(history, seat, command);
  if (!decision.ok || decision.value.length === 0) return decision;
  const facts = decision.value;
  stored.commit({ time: Date.now(), facts, receipt, ...alongside }, { actor: seat, sender });
  return decision;
}

/** What follows from a command: its own facts, and then the computer's answer. */
export function decideWithComputer(
  { game, facts, pastFleets }: Pick<History, "game" | "facts" | "pastFleets">,
  seat: SeatIndex,
  command: Command,
): Result<Fact[]> {
  const decision = decide(game, seat, command, dealer);
  if (!decision.ok || game.settings.opponent !== "computer") return decision;
  // Time only sets deadlines, and this game is a scratch copy.
  const next = evolve(game, decision.value, 0);
  const answer = playComputerTurn(
    next,
    shotsBy(1, facts),
    (fired) => randomFrom(game.settings.seed, `shot ${fired}`),
    pastFleets,
  );
  return accept([...decision.value, ...answer]);
}
