// Whole games, played through the package's client.
import { setMaxListeners } from "node:events";
import {
  Battleship,
  type CreateRequest,
  type PlayedGame,
  type PlayerClient,
  playGame,
  type Shooter,
  type TournamentRequest,
  type TournamentView,
} from "../../src/client/node.ts";
import { chooseShots } from "../../src/computer/choose.ts";
import { times } from "../figures.ts";
import { seatPair } from "./matches.ts";

/** It thinks for next to no time, and its games are as long as people's. */
export const medium: Shooter = ({ game, shots }) =>
  chooseShots({ rules: game.rules, history: shots, level: "medium", count: game.shotsDue, random: Math.random });

let registered = 0;

export function register(url: string, count: number): Promise<PlayerClient[]> {
  const api = new Battleship({ url });
  return Promise.all(times(count, async () => (await api.register({ handle: `bot${registered++}`, bot: true })).me));
}

export function shotsIn({ events }: PlayedGame): number {
  return events.filter(({ type }) => type === "shot").length;
}

/** Two bots, each on a socket. Gives the number of shots. */
export async function playPair(
  url: string,
  request: CreateRequest = {},
  players?: readonly PlayerClient[],
): Promise<number> {
  const seats = await seatPair(url, request, players);
  const [played] = await Promise.all(seats.map(({ seat }) => playGame(seat, medium)));
  return shotsIn(played);
}

/** From its creation to its last result. `onGame` is told of each game once. */
export async function playTournament(
  players: readonly PlayerClient[],
  request: Omit<TournamentRequest, "name">,
  onGame: (played: PlayedGame) => void,
): Promise<TournamentView> {
  const { client, invite } = await players[0].createTournament({ name: "Benchmark", ...request });
  await Promise.all(players.map((player) => player.tournament(client.id).join(invite)));
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const onFinished = (played: PlayedGame): unknown => played.game.you === 0 && onGame(played);
  const playing = players.map((player) => player.play(medium, { signal: stop.signal, onFinished }));
  await client.start();
  for await (const _ of client.follow({ statusOnly: true }));
  const { tournament } = await client.read();
  stop.abort();
  await Promise.all(playing);
  return tournament;
}
