import { afterShot, launch, stopsSalvo } from "../board/board.ts";
import { quote } from "../format/text.ts";
import { type StoredSettings, withDefaults } from "../rules/settings.ts";
import type { Fact, ShotFact } from "./facts.ts";
import { boardAt, type Game, seatAt } from "./game.ts";
import { otherSeat, type SeatIndex, withSeat } from "./seat.ts";
import { nextTurn, shotsInMove } from "./turns.ts";

type Draft = { -readonly [Field in keyof Game]: Game[Field] };

/** A game before its first fact, `created`. */
export function blankGame(settings: StoredSettings): Game {
  return {
    settings: withDefaults(settings),
    version: 0,
    status: "waiting",
    seats: [null, null],
    started: false,
    turn: null,
    shotsDue: 0,
    deadline: null,
    cheated: false,
    ownFleet: false,
    winner: null,
    reason: null,
    rematch: null,
  };
}

/** The game after facts that happened at `time`. The game that is passed in stays as it was. */
export function evolve(game: Game, facts: readonly Fact[], time: number): Game {
  const draft: Draft = { ...game };
  for (const fact of facts) apply(draft, fact, time);
  draft.version += facts.length;
  return draft;
}

function apply(game: Draft, fact: Fact, time: number): void {
  const { rules, waitSeconds } = game.settings;
  switch (fact.type) {
    case "created":
      game.deadline = later(time, waitSeconds);
      return;
    case "joined": {
      const { name, player = null } = fact;
      const seat = { name, player, hits: 0, misses: 0, deployments: 0, phrases: 0, board: null, seal: null };
      game.seats = withSeat(game.seats, fact.seat, seat);
      if (game.seats.includes(null)) return;
      game.status = "placing";
      game.deadline = later(time, rules.turnSeconds);
      return;
    }
    case "deployed": {
      const seat = seatAt(game, fact.seat);
      game.seats = withSeat(game.seats, fact.seat, {
        ...seat,
        deployments: seat.deployments + 1,
        board: launch(fact.fleet, rules),
        seal: { salt: fact.salt, commitment: fact.commitment },
      });
      game.ownFleet ||= fact.ownFleet === true;
      return;
    }
    case "started":
      game.status = "playing";
      game.started = true;
      beginMove(game, fact.turn, time);
      return;
    case "shot":
      applyShot(game, fact, time);
      return;
    case "cheated":
      game.cheated = true;
      return;
    case "said": {
      const seat = seatAt(game, fact.seat);
      game.seats = withSeat(game.seats, fact.seat, { ...seat, phrases: seat.phrases + 1 });
      return;
    }
    case "finished":
      game.status = "finished";
      game.winner = fact.winner;
      game.reason = fact.reason;
      game.turn = null;
      game.shotsDue = 0;
      game.deadline = null;
      return;
    case "rematch":
      game.rematch = fact.game;
      return;
    default:
      // Skipping it would play on from a wrong position.
      throw new RangeError(`This release does not know the fact ${quote((fact satisfies never as Fact).type)}.`);
  }
}

function applyShot(game: Draft, shot: ShotFact, time: number): void {
  const { rules } = game.settings;
  const enemy = otherSeat(shot.seat);
  const hit = shot.result !== "miss";
  const shooter = { ...seatAt(game, shot.seat) };
  if (hit) shooter.hits++;
  else shooter.misses++;
  const board = afterShot(boardAt(game, enemy), shot, rules);
  const target = { ...seatAt(game, enemy), board };
  game.seats = shot.seat === 0 ? [shooter, target] : [target, shooter];

  if (--game.shotsDue === 0 || stopsSalvo(board, rules)) beginMove(game, nextTurn(game, shot.seat, hit), time);
}

function beginMove(game: Draft, seat: SeatIndex, time: number): void {
  game.turn = seat;
  game.deadline = later(time, game.settings.rules.turnSeconds);
  game.shotsDue = shotsInMove(game, seat);
}

function later(time: number, seconds: number | null): number | null {
  return seconds === null ? null : time + seconds * 1000;
}
