// Kills the server while a puzzle's games end, and checks that each counts exactly once.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Battleship } from "../../src/client/node.ts";
import { dayAt } from "../../src/competition/puzzle.ts";
import { printTable, times } from "../figures.ts";
import { Serve } from "../serve.ts";
import { ALARM_PATIENCE_MS } from "./ratings.ts";

const KILLS = 20;
/** At each kill, half of them by players. */
const GAMES = 12;

/** It has a server of its own, since only one with a create key records leaders. */
export async function killDuringPuzzle(): Promise<boolean> {
  const server = new Serve({ CREATE_KEY: "door" });
  const api = new Battleship({ url: await server.start(), createKey: "door" });
  // The day is given, so that midnight changes nothing.
  const request = { puzzle: "faults", preset: "duel", day: dayAt(Date.now()) } as const;
  const read = async (): Promise<{ played: number; solved: number; leaders: string[] }> => {
    const { played, solved, leaders } = (await api.puzzle(request.puzzle, request)).puzzle;
    return { played, solved, leaders: leaders.map(({ handle }) => handle).sort() };
  };
  const { seat: scout } = await api.create(request);
  const ships: [number, number][] = [];
  for (let cell = 0; ships.length < 3; cell++) {
    const at: [number, number] = [Math.floor(cell / 5), cell % 5];
    if ((await scout.fire(at)).shots[0].result !== "miss") ships.push(at);
  }

  const handles: string[] = [];
  let [games, cutOff] = [1, 0];
  for (let round = 0; round < KILLS; round++) {
    const seats = await Promise.all(
      times(GAMES, async (nth) => {
        // The leaders hold a hundred, so the later games are all anonymous.
        const isPlayer = nth % 2 === 0 && handles.length < 100;
        const handle = `solver${round}-${nth}`;
        if (isPlayer) handles.push(handle);
        const { seat } = await (isPlayer ? (await api.register({ handle })).me : api).create(request);
        for (const at of ships.slice(1)) await seat.fire(at);
        return seat;
      }),
    );
    // The client sends each last shot again, with its idempotency key, once the server is back.
    const winning = Promise.all(seats.map((seat) => seat.fire(ships[0])));
    games += GAMES;
    await sleep(5 + Math.random() * 40);
    server.kill();
    await server.start();
    if ((await read()).played < games) cutOff++;
    await winning;
  }

  const expected = { played: games, solved: games, leaders: handles.sort() };
  // It waits out the alarms even if the count is right, since a game that is told of again could still count twice.
  await sleep(ALARM_PATIENCE_MS);
  const found = await read();
  server.kill();
  printTable(
    `${KILLS} kills, ${GAMES} of a puzzle's games ending at each`,
    ["Games", "Kills that left games to count", "Counted", "Players", "Leaders"],
    [[games, cutOff, found.played, handles.length, found.leaders.length]],
  );
  return isDeepStrictEqual(found, expected) && cutOff > 0;
}
