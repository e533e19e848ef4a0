import { playAtOnce, recordOf } from "../../src/arena/referee.ts";
import { oddsBefore, reviewGame } from "../../src/bot/review.ts";
import { shotsBy } from "../../src/domain/facts.ts";
import { SEATS } from "../../src/domain/seat.ts";
import { printTable } from "../figures.ts";
import { SEED, streamFor } from "./chance.ts";
import { expertSettings, SCENES } from "./replies.ts";
import { botOf } from "./shooters.ts";

function millisecondsOf(work: () => unknown): number {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Two random shooters make the longest games, with the most ships wounded at once. */
export function review(): void {
  const scenes = Object.keys(SCENES).filter((scene) => expertSettings(scene).rules.turn !== "salvo");
  const rows = scenes.map((scene) => {
    const settings = { ...expertSettings(scene), opponent: "human", level: null } as const;
    const bot = botOf("easy", streamFor(scene));
    const record = recordOf(playAtOnce({ settings, names: ["a", "b"], seed: SEED }, [bot, bot]), "", 0);
    const shots = SEATS.flatMap((seat) => shotsBy(seat, record.events).map((_, shot) => [seat, shot] as const));
    const unbounded = millisecondsOf(() => shots.map(([seat, shot]) => oddsBefore(record, seat, shot)));
    const bounded = millisecondsOf(() => reviewGame(record));
    return [scene, shots.length, bounded.toFixed(0), unbounded.toFixed(0), (bounded / unbounded).toFixed(2)];
  });
  printTable("A review", ["Rules", "Shots", "ms", "With a hint's odds for every shot, ms", "Ratio"], rows);
}
