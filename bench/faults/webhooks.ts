// Kills the server while its webhooks fail, hang and answer twice, and checks that each receiver gets every event.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Battleship, type GameEvent } from "../../src/client/index.ts";
import { formatCell } from "../../src/domain/board/cell.ts";
import { printTable, times } from "../figures.ts";
import { listen, setWebhook } from "../receiver.ts";
import type { Serve } from "../serve.ts";

const KILLS = 10;
const GAMES = 16;
/** After a crash the alarm sends again within a minute, and the longest pause in this run is shorter. */
const CATCH_UP_MS = 90_000;
const OK = "HTTP/1.1 200 OK\r\nContent-Length: 0\r\nConnection: close\r\n\r\n";

export async function killDuringWebhooks(server: Serve, url: string): Promise<boolean> {
  const tally = { acknowledged: 0, twice: 0, failed: 0, hung: 0, repeated: 0, faults: 0 };
  /** By game, the events that were acknowledged, each at the place of its `seq`. */
  const logs = new Map<string, GameEvent[]>();
  const eventsById = new Map<string, readonly GameEvent[]>();
  /** A third failure in a row would pause a webhook for longer than the run lasts. */
  const failuresInRow = new Map<string, number>();

  const receiver = await listen((message, response) => {
    if (message.type !== "game.updated") return;
    const { game, events } = message.data;
    const [log, earlier] = [logs.get(game.id) ?? [], eventsById.get(message.id)];
    if (earlier) tally.repeated++;
    if ((earlier && !isDeepStrictEqual(earlier, events)) || events[0].seq > log.length + 1) tally.faults++;
    eventsById.set(message.id, events);

    const failures = failuresInRow.get(game.id) ?? 0;
    const luck = failures < 2 ? Math.random() : 1;
    failuresInRow.set(game.id, luck < 0.1 ? failures + 1 : 0);
    if (luck < 0.03) return void tally.hung++;
    if (luck < 0.1) {
      tally.failed++;
      return void response.writeHead(500).end();
    }
    tally.acknowledged++;
    for (const event of events) log[event.seq - 1] = event;
    logs.set(game.id, log);
    if (luck >= 0.2) return void response.end();
    tally.twice++;
    response.socket?.end(OK + OK);
  });

  const api = new Battleship({ url, retries: 0 });
  const ids: string[] = [];
  for (let round = 0; round < KILLS; round++) {
    const created = await Promise.all(
      times(GAMES, () => api.create({ level: "easy", rules: { rows: 26, cols: 26, ships: 40 } })),
    );
    for (const { game, token } of created) {
      ids.push(game.id);
      await setWebhook(`${url}/v1/games/${game.id}`, token, receiver.url);
    }
    const firing = Promise.allSettled(
      created.map(async ({ seat }) => {
        for (let shot = 0; shot < 300; shot++)
          await seat.fire(formatCell({ row: Math.floor(shot / 26), col: shot % 26 }));
      }),
    );
    await sleep(300 + Math.random() * 500);
    server.kill();
    await firing;
    await server.start();
  }

  // Reading a game would wake its room, so first the alarms alone get the time to send what is owed.
  await sleep(CATCH_UP_MS);
  receiver.close();
  for (const id of ids)
    if (!isDeepStrictEqual(logs.get(id), (await api.game(id).read({ after: 0 })).events)) tally.faults++;
  const header = [
    "Acknowledged",
    "Of those, answered twice",
    "Failed",
    "Hung",
    "Sent again with one id",
    "Gaps, wrong ids and lost events",
  ];
  printTable(`${KILLS} kills, ${GAMES} new games with a webhook at each`, header, [Object.values(tally)]);
  return tally.faults === 0 && tally.acknowledged > 0;
}
