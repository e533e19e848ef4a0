// Kills the server while games end and the operator's receiver fails, and checks that every result arrives, and that
// the directory counts every game once.
import { setTimeout as sleep } from "node:timers/promises";
import { Battleship } from "../../src/client/node.ts";
import { printTable, times } from "../figures.ts";
import { operatorAt } from "../operator/servers.ts";
import { listen, SECRET } from "../receiver.ts";
import { Serve } from "../serve.ts";
import { ALARM_PATIENCE_MS } from "./ratings.ts";

const KILLS = 12;
const GAMES = 24;

/** It has a server of its own, so that the usage is of its games alone. */
export async function killDuringResults(): Promise<boolean> {
  const server = new Serve();
  const url = await server.start();
  const [api, operator] = [new Battleship({ url }), operatorAt(url)];
  /** By game, the `webhook-id` of each message that was acknowledged. */
  const received = new Map<string, string[]>();
  const refused = new Set<string>();
  const receiver = await listen((message, response) => {
    if (message.type !== "game.finished") return;
    // A message is refused once at most, since the later pauses are longer than this run.
    if (Math.random() < 0.1 && !refused.has(message.id))
      return refused.add(message.id) && response.writeHead(500).end();
    const { game } = message.data.result;
    received.set(game, [...(received.get(game) ?? []), message.id]);
    return response.end();
  });
  await operator.webhook.set({ url: receiver.url, secret: SECRET });

  const ids: string[] = [];
  for (let round = 0; round < KILLS; round++) {
    const created = await Promise.all(times(GAMES, () => api.create()));
    ids.push(...created.map(({ game }) => game.id));
    const conceding = created.map(({ seat }) => seat.concede());
    await Promise.race(conceding);
    await sleep(Math.random() * 40);
    server.kill();
    await server.start();
    await Promise.all(conceding);
  }

  // Reading a game would wake its room, so the alarms alone have to send what is owed.
  for (const deadline = Date.now() + 2 * ALARM_PATIENCE_MS; received.size < ids.length && Date.now() < deadline; )
    await sleep(1000);
  const { days } = await operator.usage();
  receiver.close();
  server.kill();
  const lost = ids.filter((id) => !received.has(id)).length;
  const repeats = [...received.values()].filter((each) => each.length > 1);
  const wrongIds = repeats.filter((each) => new Set(each).size > 1).length;
  const [begun, finished] = (["games", "finished"] as const).map((name) =>
    days.reduce((sum, day) => sum + day[name], 0),
  );
  printTable(
    `${KILLS} kills, ${GAMES} games ending at each, with the operator's webhook`,
    ["Games", "Refused once", "Came twice", "Lost", "With two ids", "Counted as begun", "Counted as finished"],
    [[ids.length, refused.size, repeats.length, lost, wrongIds, begun, finished]],
  );
  return lost + wrongIds === 0 && begun === ids.length && finished === ids.length;
}
