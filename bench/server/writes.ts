import { setTimeout as sleep } from "node:timers/promises";
import { Battleship } from "../../src/client/index.ts";
import { printTable } from "../figures.ts";
import { register } from "./bots.ts";
import { apiMatch, cellOfShot, playShots } from "./matches.ts";
import { usageOf, warmDirectory } from "./meter.ts";
import { withServer } from "./runtime.ts";

const SHOTS = 80;

export function writes(): Promise<void> {
  return withServer("metered", async (url) => {
    await warmDirectory(url);
    const api = new Battleship({ url });
    const rows: string[][] = [];
    const measure = async (what: string, count: number, work: () => Promise<unknown>): Promise<void> => {
      const { rowsWritten, calls, messages } = await usageOf(url, count, work);
      rows.push([what, rowsWritten.toFixed(2), (calls + messages).toFixed(2)]);
    };

    await measure("Creating a game against the computer", 1, () => api.create());
    await measure("Creating and joining a game for two", 1, () => apiMatch(url, "socket"));
    const { seat } = await api.create({ level: "easy", seed: "rows", rules: { turnSeconds: 600 } });
    await measure("A shot with the computer's reply, a key and a clock", 40, async () => {
      for (let shot = 0; shot < 40; shot++) await seat.fire(cellOfShot(2 * shot));
    });
    const untimed = await apiMatch(url, "socket");
    await measure("A two-player shot with a key", SHOTS, () => playShots(untimed, 0, SHOTS));
    const rated = await apiMatch(url, "socket", { rated: true, rules: { turnSeconds: 600 } }, await register(url, 2));
    await measure("The same in a rated game", SHOTS, () => playShots(rated, 0, SHOTS));
    for (const [share, shots] of [
      [12, SHOTS],
      [3, 24],
    ]) {
      const timed = await apiMatch(url, "socket", { rules: { turnSeconds: 2 } });
      await measure(`The same with a clock, each move using 1/${share} of it`, shots, async () => {
        for (let shot = 0; shot < shots; shot++) await Promise.all([timed.shoot(shot), sleep(2000 / share)]);
      });
      await timed.finish(shots);
      await sleep(2500);
    }
    printTable("Rows written", ["For", "Rows", "Calls and messages to objects"], rows);
  });
}
