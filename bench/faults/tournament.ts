// Kills the server all through a tournament, and checks that each pairing is played once and counted once.
import { setTimeout as sleep } from "node:timers/promises";
import type { GameView } from "../../src/client/node.ts";
import { printTable } from "../figures.ts";
import type { Serve } from "../serve.ts";
import { playTournament, register } from "../server/bots.ts";

const [BOTS, GAMES_A_PAIR] = [6, 20];

export async function killDuringTournament(server: Serve, url: string): Promise<boolean> {
  const seen = new Map<string, GameView>();
  let [kills, isOver] = [0, false];
  // Its games are short, so that most kills fall while some begin or end.
  const request = { preset: "duel", games: GAMES_A_PAIR, atOnce: 2 } as const;
  const playing = playTournament(await register(url, BOTS), request, ({ game }) => seen.set(game.id, game)).finally(
    () => {
      isOver = true;
    },
  );
  for (let before = 0; !isOver; await sleep(Math.random() * 100)) {
    if (seen.size < before + 8) continue;
    before = seen.size;
    server.kill();
    kills++;
    await server.start();
  }
  const { standings, cross, played, total } = await playing;

  const winsOver = (winner: string, loser: string): number =>
    [...seen.values()].filter(
      (game) =>
        game.winner !== null &&
        game.seats[game.winner]?.player === winner &&
        game.seats[1 - game.winner]?.player === loser,
    ).length;
  const wrong = cross.flatMap((row, i) =>
    row.filter(
      (wins, j) =>
        i !== j && (wins !== winsOver(standings[i].name, standings[j].name) || wins + cross[j][i] !== GAMES_A_PAIR),
    ),
  ).length;
  const timeouts = standings.reduce((sum, row) => sum + row.timeouts, 0);
  printTable(
    `${kills} kills during a tournament of ${total} games`,
    ["Games that the bots played", "Games counted", "Timeouts", "Wrong cells in the cross table"],
    [[seen.size, played, timeouts, wrong]],
  );
  return kills > 0 && seen.size === total && played === total && timeouts + wrong === 0;
}
