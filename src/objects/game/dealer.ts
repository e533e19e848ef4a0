import { placeFleet } from "../../computer/placement.ts";
import { randomFleet } from "../../domain/fleet/random-fleet.ts";
import type { Dealer } from "../../domain/game/deployment.ts";
import { kindOf } from "../../domain/game/game.ts";
import { randomFrom, sealFleet } from "../../platform/secrets.ts";

export const dealer: Dealer = {
  drawFleet(game, seat) {
    const { rules, level, seed } = game.settings;
    const random = randomFrom(seed, `fleet ${seat} ${game.seats[seat]?.deployments ?? 0}`);
    return level && kindOf(game, seat) === "computer" ? placeFleet(rules, level, random) : randomFleet(rules, random);
  },
  seal: sealFleet,
};
