// Kills the server all through a tournament, and checks that each pairing is played once and counted once.
import { setTimeout as sleep } from "node:timers/promises";
import type { GameView, PlayedGame, PlayerClient, TournamentRequest, TournamentView } from "../../src/client/node.ts";
import { printTable } from "../figures.ts";
import type { Serve } from "../serve.ts";
import { playTournament, register } from "../server/bots.ts";

const [BOTS, GAMES_A_PAIR] = [6, 20];
const [KNOCKOUT_BOTS, BEST_OF] = [13, 9];

interface Run {
  readonly tournament: TournamentView;
  /** By id, the games that the bots played. */
  readonly seen: ReadonlyMap<string, GameView>;
  readonly kills: number;
}

/** Its games are short, so that most kills fall while some begin or end. */
async function playThroughKills(
  server: Serve,
  players: readonly PlayerClient[],
  request: Omit<TournamentRequest, "name">,
): Promise<Run> {
  const seen = new Map<string, GameView>();
  let [kills, isOver] = [0, false];
  const noteGame = ({ game }: PlayedGame): unknown => seen.set(game.id, game);
  const playing = playTournament(players, { preset: "duel", atOnce: 2, ...request }, noteGame).finally(() => {
    isOver = true;
  });
  for (let before = 0; !isOver; await sleep(Math.random() * 100)) {
    if (seen.size < before + 8) continue;
    before = seen.size;
    server.kill();
    kills++;
    await server.start();
  }
  return { tournament: await playing, seen, kills };
}

function winsIn(seen: Run["seen"], winner: string | null, loser: string | null): number {
  return [...seen.values()].filter(
    (game) =>
      game.winner !== null &&
      game.seats[game.winner]?.player === winner &&
      game.seats[1 - game.winner]?.player === loser,
  ).length;
}

export async function killDuringTournament(server: Serve, url: string): Promise<boolean> {
  const { tournament, seen, kills } = await playThroughKills(server, await register(url, BOTS), {
    games: GAMES_A_PAIR,
  });
  const { standings, cross, played, total } = tournament;
  const wrong = cross.flatMap((row, i) =>
    row.filter(
      (wins, j) =>
        i !== j && (wins !== winsIn(seen, standings[i].name, standings[j].name) || wins + cross[j][i] !== GAMES_A_PAIR),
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

/** Every game must be between the two of a pairing, and be needed by it. So none is played by somebody who is out. */
export async function killDuringKnockout(server: Serve, url: string): Promise<boolean> {
  const players = await register(url, KNOCKOUT_BOTS);
  const { tournament, seen, kills } = await playThroughKills(server, players, { format: "knockout", games: BEST_OF });
  const { bracket, standings, played } = tournament;
  const pairings = (bracket ?? []).flat().filter(({ names }) => !names.includes(null));
  const wrong = pairings.filter(
    ({ names: [upper, lower], wins, winner }) =>
      wins[0] !== winsIn(seen, upper, lower) ||
      wins[1] !== winsIn(seen, lower, upper) ||
      winner === null ||
      wins[winner] !== (BEST_OF + 1) / 2,
  ).length;
  const strays = seen.size - pairings.reduce((sum, { wins }) => sum + wins[0] + wins[1], 0);
  const winners = standings.filter(({ place }) => place === 1).length;
  printTable(
    `${kills} kills during a knockout of ${KNOCKOUT_BOTS}`,
    ["Games that the bots played", "Games counted", "Games outside the bracket", "Wrong pairings", "Winners"],
    [[seen.size, played, strays, wrong, winners]],
  );
  return kills > 0 && seen.size === played && strays + wrong === 0 && winners === 1;
}
