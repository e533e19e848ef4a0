import type { Entrant } from "../../arena/game-runner.ts";
import { levelBot } from "../../arena/level-bot.ts";
import { MAX_FAULTS_IN_A_ROW } from "../../arena/programs/process-pool.ts";
import { type BotRequest, type Fault, fireRequest, type PreviousGame, type SeatedBot } from "../../arena/protocol.ts";
import type { BoardView, CellInput, FleetInput, GameRecord, GameView, PlayedGame, Turn } from "../../client/node.ts";
import { revealedFleet } from "../../domain/fleet/fleet.ts";
import { escapeUnprintable, plural } from "../../domain/format/text.ts";
import { shotsBy } from "../../domain/game/facts.ts";
import { outcomeOf } from "../../domain/game/outcome.ts";
import { otherSeat, type SeatIndex } from "../../domain/game/seat.ts";
import { opponentOf } from "../../domain/game/viewing.ts";
import { describeEnding } from "../../domain/words/describe.ts";
import { englishFor } from "../../domain/words/english.ts";
import type { Duties } from "./duties.ts";

class BotFault extends Error {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super(fault.detail);
    this.fault = fault;
  }
}

/** A bot of the arena, playing on a server. It keeps a process for each game that is going. */
export class Contestant {
  /** Resolves at the fault that is one too many in a row. */
  readonly givenUp: Promise<void>;
  readonly #entrant: Entrant;
  readonly #duties: Duties;
  /** By the game's id. */
  readonly #seated = new Map<string, SeatedBot>();
  #faultsInARow = 0;
  #giveUp = (): void => {};

  constructor(entrant: Entrant, duties: Duties) {
    this.#entrant = entrant;
    this.#duties = duties;
    this.givenUp = new Promise((resolve) => {
      this.#giveUp = resolve;
    });
  }

  /** Starts processes ahead of their games, so that none has to load while a clock is running. */
  keepStarted(count: number): void {
    if (typeof this.#entrant !== "string") this.#entrant.keepStarted(count);
  }

  readonly place = async (game: GameView): Promise<FleetInput> =>
    (await this.#ask(game, { type: "place", rules: game.rules, opponent: opponentIn(game) })) as FleetInput;

  readonly shoot = async ({ game, shots }: Turn): Promise<CellInput[]> => {
    const { rules, shotsDue: count } = game;
    // A seat is on turn only once both fleets are placed.
    const board = game.seats[otherSeat(seatIn(game))]?.board as BoardView;
    return (await this.#ask(
      game,
      fireRequest({ rules, opponent: opponentIn(game), count, shots }, board),
    )) as CellInput[];
  };

  /** Prints the game's line, and frees its process for the next. */
  finish(played: PlayedGame): void {
    const { game, fault: error } = played;
    const fault = error instanceof BotFault ? `A fault (${error.fault.kind}).` : (error as Error | undefined)?.message;
    console.log(escapeUnprintable(lineFor(game, fault)));
    // A game in which the bot was never asked anything says nothing of it.
    if (this.#seated.has(game.id)) this.#faultsInARow = fault ? this.#faultsInARow + 1 : 0;
    this.release(game, previousGameIn(played));
    if (this.#faultsInARow >= MAX_FAULTS_IN_A_ROW) this.#giveUp();
  }

  release({ id }: { readonly id: string }, previous?: PreviousGame): void {
    this.#seated.get(id)?.leave?.(previous);
    this.#seated.delete(id);
  }

  async stop(): Promise<void> {
    if (typeof this.#entrant !== "string") await this.#entrant.stop();
  }

  async #ask(game: GameView, request: BotRequest): Promise<unknown> {
    const entrant = this.#entrant;
    const bot =
      this.#seated.get(game.id) ??
      (typeof entrant === "string" ? { ask: levelBot(entrant, Math.random) } : entrant.sit(request.opponent));
    this.#seated.set(game.id, bot);
    const answer = await bot.ask(request);
    // A later bot has taken this game over. Giving no answer at all is what keeps this one from moving or conceding.
    if (!this.#duties.hasGame(game)) return new Promise(() => {});
    if ("fault" in answer) throw new BotFault(answer.fault);
    return answer.value;
  }
}

function previousGameIn({ game, events }: GameRecord): PreviousGame | undefined {
  if (!events.some(({ type }) => type === "started")) return undefined;
  const other = otherSeat(seatIn(game));
  return {
    won: game.winner === game.you,
    ships: revealedFleet(game.seats[other]?.board?.ships ?? []),
    shots: shotsBy(other, events).map(({ at }) => at),
  };
}

function seatIn({ you }: GameView): SeatIndex {
  return you ?? 0;
}

function opponentIn(game: GameView): string {
  return opponentOf(game, seatIn(game)) ?? "nobody";
}

function lineFor(game: GameView, fault: string | undefined): string {
  const { you, reason, preset, id } = game;
  const { hits = 0, misses = 0 } = game.seats[seatIn(game)] ?? {};
  const outcome = outcomeOf(game);
  const verdict =
    outcome?.kind === "win"
      ? outcome.winner === you
        ? "Won"
        : "Lost"
      : outcome?.kind === "draw"
        ? "Drew"
        : "No result";
  const how =
    fault ??
    (reason === "sunk" ? `${plural(hits + misses, "shot")} fired.` : describeEnding(game, englishFor(game.rules)));
  return `${verdict} against ${opponentIn(game)}, ${preset}. ${how} Game ${id}`;
}
