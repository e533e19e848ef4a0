import { playAtOnce, recordOf } from "../../src/arena/referee.ts";
import { oddsBefore, reviewGame } from "../../src/computer/review.ts";
import { shotsBy } from "../../src/domain/game/facts.ts";
import { SEATS } from "../../src/domain/game/seat.ts";
import { millisecondsFor, printTable } from "../figures.ts";
import { SEED, streamFor } from "./chance.ts";
import { expertSettings, SCENES } from "./replies.ts";
import { botOf } from "./shooters.ts";

/** Two random shooters make the longest games, with the most ships wounded at once. */
export async function review(): Promise<void> {
  const scenes = Object.keys(SCENES).filter((scene) => expertSettings(scene).rules.turn !== "salvo");
  const rows: (string | number)[][] = [];
  for (const scene of scenes) {
    const settings = { ...expertSettings(scene), opponent: "human", level: null } as const;
    const bot = botOf("easy", streamFor(scene));
    const record = recordOf(playAtOnce({ settings, names: ["a", "b"], seed: SEED }, [bot, bot]), "", 0);
    const shots = SEATS.flatMap((seat) => shotsBy(seat, record.events).map((_, shot) => [seat, shot] as const));
    const unbounded = await millisecondsFor(async () => shots.map(([seat, shot]) => oddsBefore(record, seat, shot)));
    const bounded = await millisecondsFor(async () => reviewGame(record));
    rows.push([scene, shots.length, bounded.toFixed(0), unbounded.toFixed(0), (bounded / unbounded).toFixed(2)]);
  }
  printTable("A review", ["Rules", "Shots", "ms", "With a hint's odds for every shot, ms", "Ratio"], rows);
}
