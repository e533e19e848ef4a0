import { playComputerTurn } from "../bot/turn.ts";
import { type Command, decide } from "../domain/decide.ts";
import { blankGame, evolve } from "../domain/evolve.ts";
import { type Fact, shotsBy } from "../domain/facts.ts";
import type { Game } from "../domain/game.ts";
import { accept, type Result } from "../domain/result.ts";
import type { SeatIndex } from "../domain/seat.ts";
import type { Settings } from "../domain/settings.ts";
import type { Player } from "../protocol/requests.ts";
import { dealer, randomFor } from "./game/dealer.ts";

/** What follows from a command: its own facts, and then the computer's answer. */
export function play(game: Game, past: readonly Fact[], seat: SeatIndex, command: Command): Result<Fact[]> {
  const decision = decide(game, seat, command, dealer);
  if (!decision.ok || game.settings.opponent !== "computer") return decision;
  // Time only sets deadlines, and this game is a scratch copy.
  const next = evolve(game, decision.value, 0);
  const answer = playComputerTurn(next, shotsBy(1, past), (fired) => randomFor(game, `shot ${fired}`));
  return accept([...decision.value, ...answer]);
}

export function joining(seat: SeatIndex, { name = `Player ${seat + 1}`, fleet = "random" }: Player): Command {
  return { type: "join", name, fleet };
}

/** The first facts of a game: its creation, its first player, and any opponent that is not a person. */
export function opening(settings: Settings, seat: SeatIndex, player: Player): Result<Fact[]> {
  const joins: [SeatIndex, Command][] = [[seat, joining(seat, player)]];
  if (settings.opponent === "computer") joins.push([1, joining(1, { name: "Computer" })]);
  if (settings.opponent === "none") joins.push([1, joining(1, { name: "Target", fleet: player.fleet })]);

  const facts: Fact[] = [{ type: "created", settings }];
  for (const [who, command] of joins) {
    const decision = play(evolve(blankGame(settings), facts, 0), facts, who, command);
    if (!decision.ok) return decision;
    facts.push(...decision.value);
  }
  return accept(facts);
}
