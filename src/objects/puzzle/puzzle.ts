import { closeOf, formatPuzzleId, type PuzzleId } from "../../competition/puzzle.ts";
import { rulesOfPuzzle } from "../../competition/puzzle-settings.ts";
import { sum } from "../../competition/tally.ts";
import { parSteps } from "../../computer/par.ts";
import { randomFleet } from "../../domain/fleet/random-fleet.ts";
import { accept } from "../../domain/result.ts";
import { formatTime } from "../../domain/time.ts";
import { isClosed, operatorSettings } from "../../platform/operator.ts";
import { secureRandom } from "../../platform/secrets.ts";
import { toJson } from "../../protocol/json.ts";
import type { CallResult } from "../../protocol/problems.ts";
import type { PuzzleReply, PuzzleView } from "../../protocol/wire/players.ts";
import type { DirectoryEntry } from "../directory/rpc.ts";
import type { Env } from "../env.ts";
import type { Body } from "../game/rpc.ts";
import type { PlayerCard } from "../player-card.ts";
import { BaseObject } from "../shared/base-object.ts";
import { type PuzzleState, PuzzleStore } from "./puzzle-store.ts";
import type { PuzzleFleet, PuzzleResult, PuzzleRpc } from "./rpc.ts";

/**
 * The Durable Object that holds one puzzle on one day: its fleet, its par and its scores. It is asked once as a game
 * starts and told once as that game ends, so no shot passes through it. Its alarm works out par, and later deletes it.
 */
export class Puzzle extends BaseObject implements PuzzleRpc {
  readonly #store = new PuzzleStore(this.ctx.storage);
  #isFindingPar = false;

  constructor(state: DurableObjectState, env: Env) {
    super(state, env, "puzzle");
  }

  start(id: PuzzleId): Promise<CallResult<PuzzleFleet>> {
    return this.guard(() => accept((this.#current() ?? this.#begin(id)).fleet));
  }

  countGame(result: PuzzleResult): Promise<CallResult<null>> {
    return this.guard(() => {
      const state = this.#current();
      // On an open server anyone can learn the fleet in an anonymous game first, so leaders would mean nothing.
      const player = isClosed(this.env) ? result.player : null;
      if (state && result.finishedAt < closeOf(state.id.day)) this.#store.count(state, { ...result, player });
      return accept(null);
    });
  }

  read(id: PuzzleId, isOperator: boolean): Body<PuzzleReply> {
    return this.guard(() => accept(toJson({ puzzle: this.#view(id, isOperator), now: formatTime(Date.now()) })));
  }

  receiveCard(card: PlayerCard): Promise<CallResult<null>> {
    return this.guard(() => {
      if (this.#current()) this.#store.receiveCard(card);
      return accept(null);
    });
  }

  protected override directoryEntry(): DirectoryEntry | null {
    const id = this.#store.read()?.id;
    return id ? { kind: "puzzle", id: formatPuzzleId(id), createdAt: Date.parse(id.day) } : null;
  }

  protected override async ring(): Promise<void> {
    const state = this.#store.read();
    if (!state) return;
    if (Date.now() >= this.#expiryOf(state)) return this.context.erase(() => this.#store.forget());
    if (state.par === null) await this.#findPar(state);
    this.#current();
  }

  /** `null` if nobody has started it, or it has expired. The alarm can be late or lost, so every caller checks it. */
  #current(): PuzzleState | null {
    const state = this.#store.read();
    if (!state) return null;
    const expiry = this.#expiryOf(state);
    this.context.alarm.ringBy(state.par === null && !this.#isFindingPar ? Date.now() : expiry);
    return Date.now() < expiry ? state : null;
  }

  #begin(id: PuzzleId): PuzzleState {
    const fleet = randomFleet(rulesOfPuzzle(id.preset), secureRandom).map(({ name, cells }) => ({ name, cells }));
    const state = { id, fleet, par: null, played: 0, scores: {} };
    this.#store.save(state);
    this.context.alarm.ringBy(Date.now());
    return state;
  }

  async #findPar({ id, fleet }: PuzzleState): Promise<void> {
    this.#isFindingPar = true;
    try {
      const steps = parSteps(rulesOfPuzzle(id.preset), fleet, secureRandom);
      let step = steps.next();
      // Any waiting request is served between two of the expert's moves.
      for (; !step.done; step = steps.next()) await scheduler.wait(0);
      // Games may have been counted during the pauses.
      const latest = this.#store.read();
      if (latest) this.#store.save({ ...latest, par: step.value });
    } finally {
      this.#isFindingPar = false;
    }
  }

  /** Built from an allow-list, since the fleet is a secret until the close. */
  #view({ name, preset, day }: PuzzleId, isOperator: boolean): PuzzleView {
    const state = this.#current();
    // The keys are whole numbers, so they come in ascending order.
    const scores = Object.entries(state?.scores ?? {}).map(([shots, games]) => ({ shots: Number(shots), games }));
    return {
      ...{ name, preset, day, closesAt: formatTime(closeOf(day)) },
      par: state?.par ? Math.min(state.par, rulesOfPuzzle(preset).shotLimit ?? Infinity) : null,
      played: state?.played ?? 0,
      solved: sum(scores.map(({ games }) => games)),
      scores,
      leaders: state ? this.#store.leaders(isOperator) : [],
      ships: state && Date.now() >= closeOf(day) ? state.fleet : null,
    };
  }

  #expiryOf({ id }: PuzzleState): number {
    return closeOf(id.day) + operatorSettings(this.env).retentionMs;
  }
}
