import { Battleship, playGame } from "../../src/client/node.ts";
import { printTable } from "../figures.ts";
import { medium, playPair, playTournament, register, shotsIn } from "./bots.ts";
import { usageOf, warmDirectory } from "./meter.ts";
import { withServer } from "./runtime.ts";

const GAMES = 30;

/** What whole games through the client use, besides a row and a message for each move. */
export function costs(): Promise<void> {
  return withServer("metered", async (url) => {
    await warmDirectory(url);
    const players = await register(url, 6);
    const inTurn = async (play: () => Promise<number>): Promise<number> => {
      let moves = 0;
      for (let game = 0; game < GAMES; game++) moves += await play();
      return moves;
    };
    const kinds: Record<string, () => Promise<number>> = {
      "Against the computer": () =>
        inTurn(async () => {
          const { game } = await playGame((await new Battleship({ url }).create()).seat, medium);
          return (game.seats[0]?.hits ?? 0) + (game.seats[0]?.misses ?? 0);
        }),
      "Two anonymous players": () => inTurn(() => playPair(url)),
      "The same with a clock": () => inTurn(() => playPair(url, { rules: { turnSeconds: 60 } })),
      Rated: () => inTurn(() => playPair(url, { rated: true }, players)),
      async "In a tournament"() {
        let moves = 0;
        await playTournament(players, { games: 2 }, (played) => (moves += shotsIn(played)));
        return moves;
      },
    };
    const rows: string[][] = [];
    for (const [kind, play] of Object.entries(kinds)) {
      let moves = 0;
      const usage = await usageOf(url, GAMES, async () => (moves = (await play()) / GAMES));
      const figures = [moves, usage.requests, usage.calls, usage.messages - moves, usage.rowsWritten - moves];
      rows.push([kind, ...figures.map((figure) => figure.toFixed(1))]);
    }
    printTable(
      "For each game",
      ["Game", "Moves", "Worker requests", "Object calls", "Other messages", "Other rows"],
      rows,
    );
  });
}
