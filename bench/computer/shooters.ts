import { levelBot } from "../../src/arena/level-bot.ts";
import type { Answer, BotRequest } from "../../src/arena/protocol.ts";
import { playAtOnce } from "../../src/arena/referee.ts";
import { knowledgeOf, OPEN } from "../../src/computer/knowledge/knowledge.ts";
import { numberedCell } from "../../src/computer/knowledge/places.ts";
import { oddsOf } from "../../src/computer/odds/belief.ts";
import { densityOf } from "../../src/computer/straight/density.ts";
import { shipGroupsOf } from "../../src/computer/straight/ship-groups.ts";
import { formatCell } from "../../src/domain/board/cell.ts";
import type { Report } from "../../src/domain/board/report.ts";
import type { Fleet } from "../../src/domain/fleet/fleet.ts";
import { shotsFired } from "../../src/domain/game/game.ts";
import type { Random } from "../../src/domain/random.ts";
import type { Level } from "../../src/domain/rules/rules.ts";
import { resolveSettings } from "../../src/domain/rules/settings.ts";
import { accepted, CLASSIC } from "./fleets.ts";

/** A level, or the usual yardstick: a shooter that fires where each ship, taken alone, has the most places. */
export type Shooter = Level | "density";

function densestCell(history: readonly Report[], random: Random): string {
  const known = knowledgeOf(CLASSIC, history);
  const odds = oddsOf(densityOf(known, shipGroupsOf(known)));
  const scores = odds.map((chance, cell) => (known.marks[cell] === OPEN ? chance + 1e-9 * random() : -1));
  const best = scores.indexOf(Math.max(...scores));
  return formatCell(numberedCell(best, CLASSIC));
}

const SOLO = accepted(resolveSettings({ opponent: "none" }));

export function botOf(shooter: Shooter, random: Random): (request: BotRequest) => Answer {
  if (shooter !== "density") return levelBot(shooter, random);
  return (request) => ({ value: request.type === "place" ? "random" : [densestCell(request.shots, random)] });
}

/** The shots that it takes to sink a classic fleet. */
export function shotsToSink(shooter: Shooter, target: Fleet, random: Random): number {
  const { game } = playAtOnce({ settings: SOLO, names: [shooter, "Target"], seed: "", target }, [
    botOf(shooter, random),
  ]);
  return shotsFired(game, 0);
}
