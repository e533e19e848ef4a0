import { placeFleet } from "../../bot/placement.ts";
import type { Dealer } from "../../domain/deployment.ts";
import { commitmentText } from "../../domain/fleet.ts";
import { type Game, kindOf } from "../../domain/game.ts";
import { type Random, seededRandom } from "../../domain/random.ts";
import { randomFleet } from "../../domain/random-fleet.ts";
import { digest, newSecret, secureRandom } from "../../platform/secrets.ts";

/** A seeded game has a separate stream for each purpose, so that one never shifts another. */
export function randomFor({ settings: { seed } }: Game, purpose: string): Random {
  return seed === null ? secureRandom : streamOf(seed, purpose);
}

export function streamOf(seed: string, purpose: string): Random {
  return seededRandom(digest(`${purpose}|${seed}`));
}

export const dealer: Dealer = {
  drawFleet(game, seat) {
    const { rules, level } = game.settings;
    const random = randomFor(game, `fleet ${seat} ${game.seats[seat]?.deployments ?? 0}`);
    return level && kindOf(game, seat) === "computer" ? placeFleet(rules, level, random) : randomFleet(rules, random);
  },
  seal(fleet) {
    const salt = newSecret();
    return { salt, commitment: digest(commitmentText(salt, fleet)) };
  },
};
