import type { BotProcess } from "../../arena/bot-process.ts";
import type { BotSpec } from "../../arena/bot-spec.ts";
import { levelBot } from "../../arena/level-bot.ts";
import { MAX_FAULTS_IN_A_ROW, type PoolOptions, ProcessPool } from "../../arena/process-pool.ts";
import { type Answer, type BotRequest, type Fault, illegal } from "../../arena/protocol.ts";
import type { CellInput, FleetInput, GameView, PlayedGame, Turn } from "../../client/node.ts";
import { revealedFleet } from "../../domain/fleet/fleet.ts";
import { describeEnding, opponentOf } from "../../domain/format/commentary.ts";
import { escapeUnprintable, plural } from "../../domain/format/text.ts";
import { shotsBy } from "../../domain/game/facts.ts";
import { otherSeat, type SeatIndex } from "../../domain/game/seat.ts";
import type { Level } from "../../domain/rules/rules.ts";

class BotFault extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.reason);
    this.fault = fault;
  }
}

/** A bot of the arena, playing on a server. It keeps a process for each game that is going. */
export class Contestant {
  /** Resolves at the fault that is one too many in a row. */
  readonly givenUp: Promise<void>;
  readonly #runs: Level | ProcessPool;
  readonly #processes = new Map<string, BotProcess>();
  #faultsInARow = 0;
  #giveUp = (): void => {};

  constructor({ name, runs }: BotSpec, options: PoolOptions) {
    this.#runs = typeof runs === "string" ? runs : new ProcessPool(name, runs, options);
    this.givenUp = new Promise((resolve) => {
      this.#giveUp = resolve;
    });
  }

  /** The server judges what these two give. */
  readonly place = async (game: GameView): Promise<FleetInput> =>
    (await this.#ask(game, { type: "place", rules: game.rules, opponent: opponentIn(game) })) as FleetInput;

  readonly shoot = async ({ game, shots }: Turn): Promise<CellInput[]> => {
    const { grid = [], ships = [] } = game.seats[otherSeat(seatIn(game))]?.board ?? {};
    const afloat = ships.filter(({ sunk }) => !sunk).map(({ name, size }) => ({ name, size }));
    const { rules, shotsDue: count } = game;
    return (await this.#ask(game, {
      type: "fire",
      rules,
      opponent: opponentIn(game),
      count,
      grid,
      shots,
      afloat,
    })) as CellInput[];
  };

  /** Prints the game's line, and frees its process for the next. */
  readonly finish = async ({ game, events, fault: error }: PlayedGame): Promise<void> => {
    const fault = error instanceof BotFault ? error.fault : error ? illegal((error as Error).message).fault : null;
    const [seat, other] = [seatIn(game), otherSeat(seatIn(game))];
    const process = this.#processes.get(game.id);
    if (process && events.some(({ type }) => type === "started")) {
      const ships = revealedFleet(game.seats[other]?.board?.ships ?? []);
      const shots = shotsBy(other, events).map(({ at }) => at);
      process.previous = { opponent: opponentIn(game), game: { won: game.winner === seat, ships, shots } };
    }
    console.log(escapeUnprintable(lineFor(game, fault)));
    // A game in which the bot was never asked anything says nothing of it.
    if (process) this.#faultsInARow = fault ? this.#faultsInARow + 1 : 0;
    const isTooMany = this.#faultsInARow >= MAX_FAULTS_IN_A_ROW;
    await this.release(game, fault);
    if (isTooMany) this.#giveUp();
  };

  async release({ id }: GameView, fault: Fault | null = null): Promise<void> {
    const process = this.#processes.get(id);
    this.#processes.delete(id);
    if (process && typeof this.#runs !== "string") await this.#runs.giveBack(process, fault);
  }

  async stop(): Promise<void> {
    if (typeof this.#runs !== "string") await this.#runs.stop();
  }

  async #ask(game: GameView, request: BotRequest): Promise<unknown> {
    let answer: Answer;
    if (typeof this.#runs === "string") answer = levelBot(this.#runs, Math.random)(request);
    else {
      const process = this.#processes.get(game.id) ?? this.#runs.take(request.opponent);
      this.#processes.set(game.id, process);
      answer = await process.ask(request);
    }
    if ("fault" in answer) throw new BotFault(answer.fault);
    return answer.value;
  }
}

function seatIn({ you }: GameView): SeatIndex {
  return you ?? 0;
}

function opponentIn(game: GameView): string {
  return opponentOf(game, seatIn(game)) ?? "nobody";
}

function lineFor(game: GameView, fault: Fault | null): string {
  const { winner, you, reason, preset, id } = game;
  const { hits = 0, misses = 0 } = game.seats[seatIn(game)] ?? {};
  const verdict = winner === null ? "No result" : winner === you ? "Won" : "Lost";
  const how = fault
    ? `A fault (${fault.kind}).`
    : reason === "sunk"
      ? `${plural(hits + misses, "shot")} fired.`
      : describeEnding(game);
  return `${verdict} against ${opponentIn(game)}, ${preset}. ${how} Game ${id}`;
}
