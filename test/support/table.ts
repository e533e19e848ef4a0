import { randomFleet } from "../../src/domain/fleet/random-fleet.ts";
import { decide, decideTimeout } from "../../src/domain/game/decide.ts";
import { blankGame, evolve } from "../../src/domain/game/evolve.ts";
import { eventOf } from "../../src/domain/game/facts.ts";
import { viewOf } from "../../src/domain/game/view.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { sealFleet } from "../../src/platform/secrets.ts";
import { accepted, FLEET, seeded } from "./examples.ts";

/** A game played on the pure rules, with a clock that the test moves. */
export function table(input, fleets = [FLEET, FLEET], random = seeded(1), seal = sealFleet) {
  const settings = accepted(resolveSettings(input));
  const dealer = {
    drawFleet: () => randomFleet(settings.rules, random),
    seal,
  };
  const self = {
    game: blankGame(settings),
    log: [],
    now: 0,
    record(facts) {
      self.log.push({ facts, time: self.now });
      self.game = evolve(self.game, facts, self.now);
    },
    run(seat, command) {
      const decision = decide(self.game, seat, command, dealer);
      if (decision.ok) self.record(decision.value);
      return decision;
    },
    /** The results in words, or the code of the refusal. */
    fire(seat, ...cells) {
      const decision = self.run(seat, { type: "fire", cells });
      if (!decision.ok) return decision.code;
      const shots = decision.value.filter(({ type }) => type === "shot");
      return shots.map(({ result, ship }) => (ship ? `${result} ${ship}` : result)).join(", ");
    },
    wait(ms) {
      self.now += ms;
      self.record(decideTimeout(self.game, self.now));
    },
    events: () => self.log.flatMap(({ facts }) => facts).map((fact, index) => eventOf(fact, index + 1, "")),
    view: (viewer) => viewOf(self.game, viewer, "id", self.now),
  };
  self.record([{ type: "created", settings }]);
  for (const [seat, fleet] of fleets.entries()) accepted(self.run(seat, { type: "join", name: `P${seat}`, fleet }));
  return self;
}
