// Chooses the catalogue's sentences for a game's rules, its shots and its end, in whichever language `say` speaks.
import type { Report, SalvoTotals } from "../board/report.ts";
import { outcomeOf } from "../game/outcome.ts";
import type { GameView } from "../game/view.ts";
import { hasHead, hasShapes, keepingApart, shotsOf } from "../rules/traits.ts";
import type { GameKey } from "./catalogue.ts";
import type { Slots, Speaker } from "./sentence.ts";

type Say = Speaker<GameKey>;

/** A registered player's name is their own choice, so it is never translated. */
export function nameOf({ seats }: GameView, seat: number, say: Say): string {
  const { name, player } = seats[seat] ?? {};
  return name ? (player ? name : say.named("seat", name)) : say("opponent");
}

/** @example describeShot(shot, say); // "B7, sank Cruiser" */
export function describeShot({ at, result, ship }: Report, say: Say): string {
  const key = `shot.${result}${ship ? "Ship" : ""}` as GameKey;
  return say(key, { at: say.cell(at), ship: ship && say.named("ship", ship) });
}

/** @example describeSalvo(totals, say); // "2 hits, on Cruiser and Tug; sank Tug" */
export function describeSalvo({ hits, ships, sunk }: SalvoTotals, say: Say): string {
  const counting = (key: GameKey, count: number, names: SalvoTotals["sunk"]): string => {
    const each = [...new Set(names)].map((name) => {
      const [ship, times] = [say.named("ship", `${name}`), names.filter((other) => other === name).length];
      return times > 1 ? say("salvo.times", { ship, count: times }) : ship;
    });
    return say(key, { count, ships: say.list(each) });
  };
  const told = counting(hits === 0 ? "salvo.miss" : ships[0] ? "salvo.hitShips" : "salvo.hits", hits, ships);
  if (sunk.length === 0) return told;
  return say("salvo.both", {
    hits: told,
    sunk: counting(sunk[0] ? "salvo.sunkShips" : "salvo.sunk", sunk.length, sunk),
  });
}

/** Whether the computer will use, in a rematch of this game, where the player hid their ships in it. */
export function learnsFleets({ level, rated }: Partial<GameView>): boolean {
  return level === "expert" && !rated;
}

/** A sentence for the goal, and one for each rule that a player must know. The game need not exist yet. */
export function describeRules(game: Pick<GameView, "rules" | "opponent"> & Partial<GameView>, say: Say): string {
  const { rules } = game;
  const { ships, shotLimit, salvoSize, turn, sinkings, turnSeconds } = rules;
  const isSolo = game.opponent === "none";
  const apart = keepingApart(rules);
  const rule = (name: string, slots?: Slots): string => say(`rules.${name}` as GameKey, slots);
  const turns = (): string => {
    if (salvoSize) return rule("salvoSize", { count: salvoSize });
    if (ships.every((ship) => shotsOf(ship) === 1)) return rule(turn);
    const shares = ships.map((ship) => rule("shipShots", { ship: say.named("ship", ship.name), count: shotsOf(ship) }));
    return rule("salvoByShip", { ships: say.list(shares) });
  };
  return [
    game.puzzle ? rule("puzzle") : !shotLimit && rule("goal"),
    shotLimit && rule(isSolo ? "limit" : "limitEach", { count: shotLimit }),
    game.previous && learnsFleets(game) && rule("remembers"),
    !isSolo && turns(),
    rules.report === "salvo" && rule("totals"),
    rules.nameOnHit && rule("nameOnHit"),
    ships.some(hasHead) && rule("heads"),
    sinkings !== "named" && rule(sinkings),
    rules.orientation === "horizontal" && rule(hasShapes(rules) ? "asDrawn" : "horizontal"),
    rules.land.length > 0 && rule("land"),
    rules.diagonals && rule("diagonals"),
    apart && rule(apart),
    rules.lastRound && rule("lastRound"),
    turnSeconds && rule("clock", { count: turnSeconds, time: say.duration(turnSeconds) }),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Why a finished game ended. */
export function describeEnding(game: GameView, say: Say): string {
  const outcome = outcomeOf(game);
  const isSolo = game.opponent === "none";
  if (outcome?.kind === "draw") return say(game.seats[0]?.board?.shipsLeft === 0 ? "end.bothSunk" : "end.level");
  if (outcome?.kind === "win") {
    const { winner, reason } = outcome;
    const about = (cause: string, seat: number): string =>
      say(`end.${cause}.${seat === game.you ? "yours" : "theirs"}` as GameKey, { name: nameOf(game, seat, say) });
    if (reason === "sunk" && isSolo) return say("end.sunk.solo");
    return reason === "out_of_shots" && !isSolo ? about("sankMore", winner) : about(reason, 1 - winner);
  }
  if (game.reason === "unmatched") return say("end.unmatched");
  if (game.reason === "timeout") return say("end.notReady");
  if (game.reason === "cancelled" && game.previous) return say("rematch.calledOff");
  return say(game.reason === "cancelled" && game.challenge ? "end.challenge" : "end.calledOff");
}
