// One game, played by the same `decide` and `evolve` as on a server.
import { type Report, reportOf } from "../domain/board/report.ts";
import type { Fleet } from "../domain/fleet/fleet.ts";
import { randomFleet } from "../domain/fleet/random-fleet.ts";
import { type Command, decide } from "../domain/game/decide.ts";
import type { Dealer } from "../domain/game/deployment.ts";
import { outcomeOfGivingUp } from "../domain/game/ending.ts";
import { blankGame, evolve } from "../domain/game/evolve.ts";
import { eventOf, type Fact } from "../domain/game/facts.ts";
import type { Game } from "../domain/game/game.ts";
import { finishedFact, noGame } from "../domain/game/outcome.ts";
import type { GameRecord } from "../domain/game/record.ts";
import { otherSeat, type Pair, SEATS, type SeatIndex } from "../domain/game/seat.ts";
import { type BoardView, boardViewOf, viewOf } from "../domain/game/view.ts";
import type { Settings } from "../domain/rules/settings.ts";
import { formatTime } from "../domain/time.ts";
import { randomFrom, sealFleet } from "../platform/secrets.ts";
import { type Answer, type BotRequest, type Fault, fireRequest } from "./protocol.ts";

export interface GameSetup {
  readonly settings: Settings;
  readonly names: Pair<string>;
  /** The seed of this one game. The levels draw on it, and so does any fleet that a bot leaves to chance. */
  readonly seed: string;
  /** The fleet that seat 0 is measured against. Without it, both seats place and fire. */
  readonly target?: Fleet;
}

export interface Question {
  readonly seat: SeatIndex;
  readonly request: BotRequest;
}

export interface PlayedGame {
  /** The game as it ended. */
  readonly game: Game;
  readonly facts: readonly Fact[];
  readonly faults: Pair<Fault | null>;
}

/** Yields each question and takes its answer, so that whoever drives it may wait for a process or not wait at all. */
export function* referee({ settings, names, seed, target }: GameSetup): Generator<Question, PlayedGame, Answer> {
  const { rules } = settings;
  const dealer: Dealer = {
    drawFleet: (_, seat) => randomFleet(rules, randomFrom(seed, `fleet ${seat}`)),
    seal: sealFleet,
  };
  const facts: Fact[] = [];
  const faults: [Fault | null, Fault | null] = [null, null];
  const shots: Pair<Report[]> = [[], []];
  let game = blankGame(settings);

  const record = (news: readonly Fact[]): void => {
    game = evolve(game, news, 0);
    for (const fact of news) {
      facts.push(fact);
      if (fact.type === "shot") shots[fact.seat].push(reportOf(fact));
    }
  };
  const run = (seat: SeatIndex, command: Command): void => {
    const decision = decide(game, seat, command, dealer);
    if (decision.ok) record(decision.value);
    else faults[seat] = { kind: "illegal", detail: decision.detail };
  };

  record([{ type: "created", settings }]);
  for (const seat of SEATS) run(seat, { type: "join", name: names[seat], fleet: target ?? "later" });
  for (const seat of target ? [] : SEATS) {
    const answer = yield { seat, request: { type: "place", rules, opponent: names[otherSeat(seat)] } };
    if ("fault" in answer) faults[seat] = answer.fault;
    else run(seat, { type: "deploy", fleet: answer.value });
  }

  while (game.turn !== null && !faults[game.turn]) {
    const seat = game.turn;
    const opponent = target ? null : names[otherSeat(seat)];
    // Both fleets are placed by now, so there is a board to see.
    const board = boardViewOf(game, otherSeat(seat), seat) as BoardView;
    const answer = yield {
      seat,
      request: fireRequest({ rules, opponent, count: game.shotsDue, shots: shots[seat] }, board),
    };
    if ("fault" in answer) faults[seat] = answer.fault;
    else run(seat, { type: "fire", cells: answer.value as unknown[] });
  }

  if (game.status !== "finished") {
    const [loser, alsoLost] = SEATS.filter((seat) => faults[seat]);
    const reason = faults.some((fault) => fault?.kind === "timeout") ? "timeout" : "conceded";
    record([finishedFact(alsoLost === undefined ? outcomeOfGivingUp(game, loser, reason) : noGame(reason))]);
  }
  return { game, facts, faults };
}

/** Plays a whole game between bots that answer at once, as the levels do. */
export function playAtOnce(setup: GameSetup, bots: readonly ((request: BotRequest) => Answer)[]): PlayedGame {
  const game = referee(setup);
  for (let step = game.next(); ; step = game.next(bots[step.value.seat](step.value.request))) {
    if (step.done) return step.value;
  }
}

/** The game as the API gives it to a spectator. */
export function recordOf({ game, facts }: PlayedGame, id: string, time: number): GameRecord {
  return {
    game: viewOf(game, null, id, time),
    events: facts.map((fact, index) => eventOf(fact, index + 1, formatTime(time))),
  };
}
