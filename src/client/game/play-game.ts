import type { CellInput } from "../../domain/board/cell.ts";
import { type Report, reportOf } from "../../domain/board/report.ts";
import type { FleetInput } from "../../domain/fleet/fleet.ts";
import type { GameEvent } from "../../domain/game/facts.ts";
import type { GameRecord } from "../../domain/game/record.ts";
import type { GameView } from "../../domain/game/view.ts";
import { BattleshipError } from "../transport/error.ts";
import type { ReconnectOptions } from "../transport/follow.ts";
import { backOff, countFailure } from "../transport/retry.ts";
import { type CommandOptions, newIdempotencyKey } from "../transport/transport.ts";
import type { GameClient } from "./game-client.ts";

export interface Turn {
  readonly game: GameView;
  /** What was told of this seat's own shots so far, salvos' totals included. It is the same list at every turn. */
  readonly shots: readonly Report[];
}

/** Gives a cell's name, or a list of `game.shotsDue` cells. If it throws or its move is refused, the game is conceded. */
export type Shooter = (turn: Turn) => string | readonly CellInput[] | Promise<string | readonly CellInput[]>;

export interface PlayGameOptions extends ReconnectOptions {
  /** Is asked once both seats are taken, if the seat has no fleet yet. Default: a random one. */
  readonly place?: (game: GameView) => FleetInput | Promise<FleetInput>;
  /** Is called, and waited for, once the game is no longer waiting. */
  readonly onSeated?: (game: GameView) => unknown;
}

export interface PlayedGame extends GameRecord {
  /** What the shooter threw, or why its move was refused. */
  readonly fault?: unknown;
}

/** These refusals are no fault of the shooter: they mean that the game moved on while it was thinking. */
const OVERTAKEN = ["game_over", "not_your_turn", "wrong_phase"];

/**
 * Plays one seat to the end of its game, from wherever that stands, through lost connections and restarts.
 * @example const { game } = await playGame(seat, ({ game }) => untriedCells(game.seats[1].board.grid).slice(0, game.shotsDue));
 */
export async function playGame(seat: GameClient, shoot: Shooter, options: PlayGameOptions = {}): Promise<PlayedGame> {
  const { signal, place = () => "random" } = options;
  let { onSeated } = options;
  const events: GameEvent[] = [];
  const shots: Report[] = [];
  let fault: unknown;
  /** The version that this seat's last command led to. Older updates may still be queued, and need no move. */
  let answered = 0;

  const send = async (command: (options: CommandOptions) => Promise<{ readonly game: GameView }>): Promise<void> => {
    const idempotencyKey = newIdempotencyKey();
    const failures = { all: 0, internal: 0 };
    for (;;) {
      try {
        answered = (await command({ idempotencyKey, signal })).game.version;
        return;
      } catch (error) {
        if (error instanceof BattleshipError && OVERTAKEN.includes(error.code)) return;
        countFailure(failures, error);
        await backOff(failures.all - 1, error.retryAfter, signal);
      }
    }
  };
  const move = async (game: GameView): Promise<void> => {
    if (game.status === "placing" && game.you !== null && !game.seats[game.you]?.board) {
      const fleet = await place(game);
      await send((sending) => seat.deploy(fleet, sending));
    } else if (game.status === "playing" && game.turn === game.you) {
      const cells = await shoot({ game, shots });
      await send((sending) => seat.salvo(typeof cells === "string" ? [cells] : cells, sending));
    }
  };

  for await (const { game, events: news } of seat.follow({ ...options, after: 0 })) {
    for (const event of news) {
      events.push(event);
      if (event.type === "shot" && event.seat === game.you) shots.push(reportOf(event));
    }
    if (game.status === "finished") return { game, events, fault };
    if (game.status === "waiting" || game.version < answered || fault) continue;
    await onSeated?.(game);
    onSeated = undefined;
    try {
      await move(game);
    } catch (error) {
      signal?.throwIfAborted();
      if (error instanceof BattleshipError) {
        // A server that fails is no reason to give the game away.
        if (error.status >= 500) throw error;
        // Nor is a move that was overtaken by another program in this seat, such as a second copy of a bot.
        await send(() => seat.read({ signal }));
        if (answered > game.version) continue;
      }
      fault = error ?? new Error("The shooter failed.");
      await send((sending) => seat.concede(sending));
    }
  }
  throw signal?.reason;
}
