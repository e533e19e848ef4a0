import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { chooseShots } from "../../src/computer/choose.ts";
import { hintFor } from "../../src/computer/hint.ts";
import { placeFleet } from "../../src/computer/placement.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { accepted, seeded, times } from "../support/examples.ts";
import released from "./seeded-games.json";

/** A level places a fleet and sinks it. The referee is written here, so that only the computer can change a game. */
function play(rules, level, random) {
  const fleet = placeFleet(rules, level, random);
  const history = [];
  const isSunk = ({ cells }, last) => cells.every((cell) => cell === last || history.some(({ at }) => at === cell));
  while (!fleet.every((ship) => isSunk(ship))) {
    const count = rules.turn === "salvo" ? rules.ships.length : 1;
    for (const at of chooseShots({ rules, history, level, count, random })) {
      const ship = fleet.find(({ cells }) => cells.includes(at));
      const result = ship ? (isSunk(ship, at) ? "sunk" : "hit") : "miss";
      history.push({ at, result, ship: ship && (result === "sunk" || rules.nameOnHit) ? ship.name : null });
    }
  }
  return { fleet, history };
}

function digestOf(rules, level, games) {
  const played = times(games, (seed) => {
    if (level !== "hints") return play(rules, level, seeded(seed));
    const { history } = play(rules, "medium", seeded(seed));
    return times(6, (step) => hintFor(rules, history.slice(0, (step * history.length) / 6), seeded(step)));
  });
  return createHash("sha256").update(JSON.stringify(played)).digest("hex").slice(0, 16);
}

// The digests were taken from release 0.2.0. The expert's salvos have changed since, so they have none.
test.each(released)(
  "a seed gives the games and hints that it gave in 0.2.0, with $input",
  ({ input, games, digests }) => {
    const { rules } = accepted(resolveSettings(input));
    const today = Object.keys(digests).map((level) => [level, digestOf(rules, level, games)]);
    expect(Object.fromEntries(today)).toEqual(digests);
  },
);
