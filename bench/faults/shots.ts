// Kills the server under fire, again and again, and checks that every shot counts exactly once.
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { Battleship, type FireReply, type Shot } from "../../src/client/index.ts";
import { formatCell } from "../../src/domain/board/cell.ts";
import { shotsBy } from "../../src/domain/game/facts.ts";
import { printTable, times } from "../figures.ts";
import type { Serve } from "../serve.ts";
import { Line } from "../server/wire.ts";

const KILLS = 20;
const GAMES = 16;
/** The board is large enough that no game ends in this many. */
const SHOTS_PER_GAME = 300;

interface Shooter {
  readonly id: string;
  readonly token: string;
  /** What the server has acknowledged, in order. */
  readonly answers: Pick<FireReply, "shots" | "replies">[];
}

/** The same shot and key until it is acknowledged. */
function nextShot({ answers: { length } }: Shooter): { at: string; key: string } {
  return { at: formatCell({ row: Math.floor(length / 26), col: length % 26 }), key: `shot ${length}` };
}

async function fireByHttp(api: Battleship, shooter: Shooter): Promise<void> {
  const { at, key } = nextShot(shooter);
  shooter.answers.push(await api.game(shooter.id, shooter.token).fire(at, { key }));
}

async function keepFiring(url: string, shooter: Shooter, bySocket: boolean): Promise<void> {
  const api = new Battleship({ url, retries: 0 });
  const line = bySocket && (await Line.open(`${url}/v1/games/${shooter.id}/socket`, shooter.token));
  const lost = line && new Promise((_, reject) => line.socket.on("error", reject).on("close", reject));
  if (lost) lost.catch(() => {});
  while (shooter.answers.length < SHOTS_PER_GAME) {
    if (!line) await fireByHttp(api, shooter);
    else {
      line.socket.send(JSON.stringify({ type: "fire", ...nextShot(shooter) }));
      await Promise.race([line.hears(line.received + 1), lost]);
      shooter.answers.push(line.last as FireReply);
    }
  }
}

/** How many moves the log holds, and whether it starts with all that was acknowledged. */
async function audit(api: Battleship, { id, answers }: Shooter): Promise<{ moves: number; intact: boolean }> {
  const { events } = await api.game(id).read({ after: 0 });
  const [shots, replies] = [shotsBy(0, events), shotsBy(1, events)];
  const startsWith = (log: Shot[], told: Shot[]): boolean => isDeepStrictEqual(log.slice(0, told.length), told);
  const intact =
    startsWith(
      shots,
      answers.flatMap((answer) => answer.shots),
    ) &&
    startsWith(
      replies,
      answers.flatMap((answer) => answer.replies),
    );
  return { moves: shots.length, intact: intact && shots.length === replies.length };
}

export async function killDuringShots(server: Serve, url: string): Promise<boolean> {
  const tally = { acknowledged: 0, landed: 0, missed: 0, faults: 0 };
  for (let round = 0; round < KILLS; round++) {
    const shooters = await Promise.all(
      times(GAMES, async (): Promise<Shooter> => {
        const { game, token } = await new Battleship({ url }).create({
          level: "easy",
          rules: { rows: 26, cols: 26, ships: 40 },
        });
        return { id: game.id, token, answers: [] };
      }),
    );
    const firing = Promise.allSettled(shooters.map((shooter, index) => keepFiring(url, shooter, index % 2 === 0)));
    await sleep(300 + Math.random() * 500);
    server.kill();
    await firing;

    await server.start();
    const api = new Battleship({ url });
    for (const shooter of shooters) {
      tally.acknowledged += shooter.answers.length;
      const found = await audit(api, shooter);
      tally[found.moves > shooter.answers.length ? "landed" : "missed"]++;
      await fireByHttp(api, shooter);
      const healed = await audit(api, shooter);
      if (!found.intact || !healed.intact || healed.moves !== shooter.answers.length) tally.faults++;
    }
  }

  const header = [
    "Acknowledged shots",
    "In flight and stored",
    "In flight and not stored",
    "Games with a lost or doubled shot",
  ];
  printTable(`${KILLS} kills, ${GAMES} games under fire at each`, header, [Object.values(tally)]);
  return tally.faults === 0 && tally.acknowledged > 0;
}
