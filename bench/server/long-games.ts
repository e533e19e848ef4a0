import { Battleship } from "../../src/client/index.ts";
import { median, millisecondsFor, printTable, times } from "../figures.ts";
import { FLEET } from "./matches.ts";
import { scratchFolder, withServer } from "./runtime.ts";
import { Line } from "./wire.ts";

interface Solo {
  readonly id: string;
  shoot(): Promise<void>;
}

/** Only a solo game with repeats gets to 2,000 shots. */
async function soloAfter(url: string, shots: number): Promise<Solo> {
  const { game, token } = await new Battleship({ url }).create({ preset: "practice", fleet: FLEET });
  const line = await Line.open(`${url}/v1/games/${game.id}/socket`, token);
  const shoot = async (): Promise<void> => {
    line.socket.send(JSON.stringify({ type: "fire", at: [4, (line.received + 1) % 10], key: crypto.randomUUID() }));
    await line.hears(line.received + 1);
    if (line.last.type !== "result") throw new Error("A shot was refused.");
  };
  for (let shot = 0; shot < shots; shot++) await shoot();
  return { id: game.id, shoot };
}

export function lateShots(): Promise<void> {
  return withServer("api", async (url) => {
    const [early, late]: number[][] = [[], []];
    for (let pair = 0; pair < 10; pair++) {
      const [old, young] = [await soloAfter(url, 1980), await soloAfter(url, 10)];
      for (let shot = 0; shot < 20; shot++) {
        early.push(await millisecondsFor(young.shoot));
        late.push(await millisecondsFor(old.shoot));
      }
    }
    const figures = [median(early), median(late), median(late) / median(early)].map((figure) => figure.toFixed(2));
    printTable("A shot late in a game", ["Shots 11 to 30, ms", "Shots 1,981 to 2,000, ms", "Ratio"], [figures]);
  });
}

export async function waking(): Promise<void> {
  const lengths = [0, 500, 1000, 2000];
  const data = scratchFolder();
  const ids: string[] = [];
  const warm: number[][] = lengths.map(() => []);
  const cold: number[][] = lengths.map(() => []);
  const get = (url: string): Promise<number> => millisecondsFor(async () => (await fetch(url)).text());

  await withServer(
    "metered",
    async (url) => {
      for (const length of lengths) ids.push((await soloAfter(url, length)).id);
      for (const _ of times(7, String)) {
        for (const [index, id] of ids.entries()) warm[index].push((await get(`${url}/wake/${id}/20`)) / 20);
      }
    },
    data,
  );
  for (const _ of times(9, String)) {
    for (const [index, id] of ids.entries()) {
      const firstRead = async (url: string): Promise<number> => {
        // An unknown game starts the runtime's own machinery, and runs none of the replay.
        await get(`${url}/v1/games/unknown`);
        return get(`${url}/v1/games/${id}`);
      };
      cold[index].push(await withServer("api", firstRead, data));
    }
  }
  const rows = lengths.map((length, index) => [
    length,
    median(warm[index]).toFixed(2),
    (median(cold[index]) - median(cold[0])).toFixed(1),
  ]);
  printTable("Waking a room", ["Shots", "Warm isolate, ms", "New process, ms more than with no shots"], rows);
}
