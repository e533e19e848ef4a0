import { Battleship, type GameClient, playGame, type Shot } from "../../src/client/node.ts";
import { millisecondsFor, printRatios } from "../figures.ts";
import { medium } from "./bots.ts";
import { withServer } from "./runtime.ts";

const GAMES = 20;

/** A seat that is not being followed has no socket. */
async function playByHttp(seat: GameClient): Promise<void> {
  const shots: Shot[] = [];
  for (let { game } = await seat.read(); game.status === "playing"; ) {
    const reply = await seat.salvo([await medium({ game, shots })].flat());
    shots.push(...reply.shots);
    game = reply.game;
  }
}

export function clientTransports(): Promise<void> {
  return withServer("api", async (url) => {
    const api = new Battleship({ url });
    const msPerGame = async (play: (seat: GameClient) => Promise<unknown>): Promise<number> => {
      let ms = 0;
      for (let game = 0; game < GAMES; game++)
        ms += await millisecondsFor(async () => play((await api.create({ level: "easy" })).seat));
      return ms / GAMES;
    };
    await printRatios("A whole game against the computer through the client, ms", 7, {
      HTTP: () => msPerGame(playByHttp),
      socket: () => msPerGame((seat) => playGame(seat, medium)),
    });
  });
}
