// A game in words, for the element and the terminal alike.
import type { Shot } from "../game/facts.ts";
import type { GameView } from "../game/view.ts";
import { plural } from "./text.ts";

export function nameOf({ seats }: GameView, seat: number): string {
  return seats[seat]?.name ?? "Opponent";
}

export function describeShot({ at, result, ship }: Shot): string {
  return `${at}, ${result === "sunk" ? "sank" : result}${ship ? ` ${ship}` : ""}`;
}

export function describeRules({ rules, opponent }: Pick<GameView, "rules" | "opponent">): string {
  const { shotLimit, turnSeconds } = rules;
  const turns = {
    alternate: "Take turns, one shot each.",
    streak: "A hit keeps the turn.",
    salvo: "Fire one shot for each ship you have afloat.",
  };
  return [
    shotLimit ? `Sink every ship in ${plural(shotLimit, "shot")}.` : "Sink every enemy ship.",
    opponent !== "none" && turns[rules.turn],
    rules.orientation === "horizontal" && "Ships lie horizontally.",
    !rules.touching && "Ships never touch.",
    turnSeconds && `Each move has ${plural(turnSeconds, "second")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Who sits across from a seat, or is meant to. */
export function opponentOf(game: GameView, seat: number): string | undefined {
  const other = game.seats[1 - seat];
  return (
    other?.player ??
    (other?.kind === "computer" ? game.level : other?.name) ??
    (seat === 0 ? game.challenge : null) ??
    undefined
  );
}

/** What an unfinished game in somebody's list is waiting for. `null` if that is not them. */
export function dueFromYou({ status, you, turn, seats }: GameView): string | null {
  if (you === null) return "Challenges you";
  if (!seats[you]) return "Offers a rematch";
  if (status === "playing") return turn === you ? "Your turn" : null;
  return seats[you].board ? null : "Place your fleet";
}

/** Why a finished game ended. */
export function describeEnding(game: GameView): string {
  const { winner, reason } = game;
  if (reason === "unmatched") return "Nobody came to play.";
  if (reason === "cancelled" && game.previous) return "The rematch was called off.";
  if (reason === "cancelled" && game.challenge) return "The challenge was declined or withdrawn.";
  if (winner === null) return reason === "timeout" ? "Neither fleet was ready in time." : "The game was called off.";
  const youLost = game.you === 1 - winner;
  const loser = youLost ? "You" : nameOf(game, 1 - winner);
  if (reason === "sunk")
    return `${youLost ? "Your" : game.opponent === "none" ? "The" : `${loser}'s`} whole fleet is sunk.`;
  return `${loser} ${reason === "conceded" ? "conceded" : `ran out of ${reason === "timeout" ? "time" : "shots"}`}.`;
}
