// Rules, seats and shots in words. The terminal has its own, in domain/format, which cannot be translated.
import type { GameView, Shot } from "../../client/index.ts";
import type { Say } from "../element/say.ts";
import type { StringKey } from "../element/strings.ts";

export function nameOf({ seats }: GameView, seat: number, say: Say): string {
  const { name, player } = seats[seat] ?? {};
  return name ? (player ? name : say.named("seat", name)) : say("opponent");
}

export function describeShot({ at, result, ship }: Shot, say: Say): string {
  return say(`shot.${result}${ship ? "Ship" : ""}` as StringKey, { at, ship: ship && say.named("ship", ship) });
}

/** One seat's latest move, or in a streak all of them since it took the turn. */
export function lastMove({ opponent }: GameView, shots: readonly Shot[], shooter: number): Shot[] {
  const end = shots.findLastIndex(({ seat }) => seat === shooter) + 1;
  const upToEnd = shots.slice(0, end);
  return upToEnd.slice(opponent === "none" ? -1 : upToEnd.findLastIndex(({ seat }) => seat !== shooter) + 1);
}

/** Whether the computer will use, in a rematch of this game, where the player hid their ships in it. */
export function learnsFleets({ level, rated }: GameView): boolean {
  return level === "expert" && !rated;
}

export function describeRules(game: GameView, say: Say): string {
  const { ships, shotLimit, salvoSize, turn, sinkings, turnSeconds, ...rules } = game.rules;
  const isSolo = game.opponent === "none";
  const salvo = salvoSize ? "salvoSize" : ships.some(({ shots = 1 }) => shots !== 1) ? "salvoByShip" : "salvo";
  const rule = (name: string | false | 0 | null, count?: number | null): string[] =>
    name ? [say(`rules.${name}` as StringKey, { count })] : [];
  return [
    rule(game.puzzle ? "puzzle" : !shotLimit && "goal"),
    rule(shotLimit && (isSolo ? "limit" : "limitEach"), shotLimit),
    rule(game.previous && learnsFleets(game) && "remembers"),
    rule(!isSolo && (turn === "salvo" ? salvo : turn), salvoSize),
    rule(rules.report === "salvo" && "totals"),
    rule(rules.nameOnHit && "nameOnHit"),
    rule(sinkings !== "named" && sinkings),
    rule(ships.some(({ shape }) => `${shape}`.includes("@")) && "heads"),
    rule(rules.orientation === "horizontal" && "horizontal"),
    rule(rules.land.length > 0 && "land"),
    rule(rules.diagonals && "diagonals"),
    rule(!rules.touching && (rules.touchCorners ? "corners" : "apart")),
    rule(rules.lastRound && "lastRound"),
    rule(turnSeconds && "clock", turnSeconds),
  ]
    .flat()
    .join(" ");
}
