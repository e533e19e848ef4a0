import { placeFleet } from "../../bot/placement.ts";
import type { Dealer } from "../../domain/deployment.ts";
import { commitmentText } from "../../domain/fleet.ts";
import { kindOf } from "../../domain/game.ts";
import { randomFleet } from "../../domain/random-fleet.ts";
import { digest, newSecret, randomFrom } from "../../platform/secrets.ts";

export const dealer: Dealer = {
  drawFleet(game, seat) {
    const { rules, level, seed } = game.settings;
    const random = randomFrom(seed, `fleet ${seat} ${game.seats[seat]?.deployments ?? 0}`);
    return level && kindOf(game, seat) === "computer" ? placeFleet(rules, level, random) : randomFleet(rules, random);
  },
  seal(fleet) {
    const salt = newSecret();
    return { salt, commitment: digest(commitmentText(salt, fleet)) };
  },
};
