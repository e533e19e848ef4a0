// A game in English, for the terminal, the agents' tools and the site.
import type { SalvoTotals } from "../board/report.ts";
import { SHAPE_HEAD } from "../fleet/pose.ts";
import type { Shot } from "../game/facts.ts";
import { outcomeOf } from "../game/outcome.ts";
import type { GameView } from "../game/view.ts";
import { withRuleDefaults } from "../rules/added-rules.ts";
import type { Rules } from "../rules/rules.ts";
import { plural } from "./text.ts";

export function nameOf({ seats }: GameView, seat: number): string {
  return seats[seat]?.name ?? "Opponent";
}

export function describeShot({ at, result, ship }: Shot): string {
  const words = { miss: "miss", hit: "hit", sunk: ship ? "sank" : "sank a ship", unknown: "not told" };
  return `${at}, ${words[result] ?? result}${ship ? ` ${ship}` : ""}`;
}

/** @example describeSalvo(totals); // "2 of 3 shots hit: Cruiser, Cruiser. Sank Cruiser." */
export function describeSalvo({ size, hits, ships, sunk }: SalvoTotals): string {
  const named = ships.length > 0 ? `: ${ships.join(", ")}` : "";
  const sinkings = sunk.includes(null) ? plural(sunk.length, "ship") : sunk.join(", ");
  return `${hits} of ${plural(size, "shot")} hit${named}.${sinkings && ` Sank ${sinkings}.`}`;
}

export function describeRules(game: Pick<GameView, "rules" | "opponent">): string {
  const rules = withRuleDefaults(game.rules);
  const { shotLimit, turnSeconds, sinkings } = rules;
  const isSolo = game.opponent === "none";
  return [
    isSolo && shotLimit ? `Sink every ship in ${plural(shotLimit, "shot")}.` : "Sink every enemy ship.",
    !isSolo && describeTurns(rules),
    !isSolo && shotLimit && `Each side has ${plural(shotLimit, "shot")}, and then whoever sank more ships wins.`,
    rules.orientation === "horizontal" &&
      (rules.ships.some(({ shape }) => shape) ? "Ships lie as drawn." : "Ships lie horizontally."),
    rules.diagonals && "Straight ships may lie diagonally.",
    !rules.touching && (rules.touchCorners ? "Ships may touch only at corners." : "Ships never touch."),
    rules.land.length > 0 && "Land takes no ship and no shot.",
    rules.ships.some(({ shape }) => shape?.join().includes(SHAPE_HEAD)) && "A hit on a ship's head sinks it at once.",
    rules.report === "salvo" && "You are told how many shots of a salvo hit, but not which.",
    rules.nameOnHit && "Every hit names its ship.",
    sinkings !== "named" &&
      (sinkings === "silent" ? "Sinkings are not announced." : "A sinking does not name its ship."),
    rules.lastRound && "If the first to fire sinks the fleet, the other has one more turn in which to draw.",
    turnSeconds && `Each move has ${plural(turnSeconds, "second")}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function describeTurns({ turn, salvoSize, ships }: Rules): string {
  if (turn !== "salvo") return turn === "streak" ? "A hit keeps the turn." : "Take turns, one shot each.";
  if (salvoSize) return `Fire ${plural(salvoSize, "shot")} each turn.`;
  if (ships.every(({ shots = 1 }) => shots === 1)) return "Fire one shot for each ship you have afloat.";
  return `Each ship you have afloat adds its shots to your salvo: ${ships.map(({ name, shots = 1 }) => `${name} adds ${shots}`).join(", ")}.`;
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
  const outcome = outcomeOf(game);
  if (outcome?.kind === "draw") {
    const bothSunk = game.seats.every((seat) => seat?.board?.shipsLeft === 0);
    return bothSunk ? "Both fleets are sunk." : "Both sides are out of shots, and sank as many ships.";
  }
  if (outcome?.kind !== "win") return describeNoGame(game);
  const { winner, reason } = outcome;
  const youLost = game.you === 1 - winner;
  const loser = youLost ? "You" : nameOf(game, 1 - winner);
  if (reason === "sunk")
    return `${youLost ? "Your" : game.opponent === "none" ? "The" : `${loser}'s`} whole fleet is sunk.`;
  if (reason === "out_of_shots" && game.opponent !== "none")
    return `Both sides are out of shots, and ${youLost ? "you" : loser} sank fewer ships.`;
  return `${loser} ${reason === "conceded" ? "conceded" : `ran out of ${reason === "timeout" ? "time" : "shots"}`}.`;
}

function describeNoGame({ reason, previous, challenge }: GameView): string {
  if (reason === "unmatched") return "Nobody came to play.";
  if (reason === "cancelled" && previous) return "The rematch was called off.";
  if (reason === "cancelled" && challenge) return "The challenge was declined or withdrawn.";
  return reason === "timeout" ? "Neither fleet was ready in time." : "The game was called off.";
}
