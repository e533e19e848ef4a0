import { chooseShots } from "../computer/choose.ts";
import { placeFleet } from "../computer/placement.ts";
import type { Random } from "../domain/random.ts";
import type { Level } from "../domain/rules/rules.ts";
import { randomFrom } from "../platform/secrets.ts";
import type { Answer, BotRequest } from "./protocol.ts";
import { type GameSetup, type PlayedGame, playAtOnce } from "./referee.ts";

/** One of the computer's levels, which is asked what any bot is asked and knows no more. */
export function levelBot(level: Level, random: Random): (request: BotRequest) => Answer {
  return (request) => {
    const { rules } = request;
    if (request.type === "place") return { value: placeFleet(rules, level, random) };
    const { shots: history, afloat, count, grid } = request;
    const isDeployed = ({ name }: { name: string }): boolean =>
      afloat.some((ship) => ship.name === name) || history.some(({ ship }) => ship === name);
    const known = rules.partialFleet ? { ...rules, ships: rules.ships.filter(isDeployed) } : rules;
    return { value: chooseShots({ rules: known, history, level, count, random, grid }) };
  };
}

export function seatedLevel(level: Level, { seed }: GameSetup, seat: number): (request: BotRequest) => Answer {
  return levelBot(level, randomFrom(seed, `level ${seat}`));
}

/** A game with no program in it. */
export function playLevels(setup: GameSetup, levels: readonly Level[]): PlayedGame {
  return playAtOnce(
    setup,
    levels.map((level, seat) => seatedLevel(level, setup, seat)),
  );
}
