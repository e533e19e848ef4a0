import { median, millisecondsFor, printTable, quantile, times } from "../figures.ts";
import { apiMatch, floorMatch, type Match, playShots, SHOTS_PER_MATCH, type Transport } from "./matches.ts";
import { launchPeer, peerMatch } from "./peer.ts";
import { launch, scratchFolder } from "./runtime.ts";

const GAMES = 16;
const ROUNDS = 9;

type Contenders = Record<string, () => Promise<Match>>;

async function shotsPerSecond(open: () => Promise<Match>): Promise<number> {
  const matches = await Promise.all(times(GAMES, open));
  const ms = await millisecondsFor(() => Promise.all(matches.map((match) => playShots(match, 0, SHOTS_PER_MATCH))));
  await Promise.all(matches.map((match) => match.finish(SHOTS_PER_MATCH)));
  return (GAMES * SHOTS_PER_MATCH * 1000) / ms;
}

/** The first contender is ours. Each round runs them all, in an order that reverses, after one round to warm up. */
async function race(title: string, contenders: Contenders): Promise<void> {
  const names = Object.keys(contenders);
  const rates = new Map(names.map((name) => [name, [] as number[]]));
  for (let round = 0; round <= ROUNDS; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      const rate = await shotsPerSecond(contenders[name]);
      if (round > 0) rates.get(name)?.push(rate);
    }
  }
  const [ours] = rates.values();
  const rows = [...rates].map(([name, each]) => {
    const ratios = each.map((rate, round) => ours[round] / rate);
    const [least, middle, most] = [0, 0.5, 1].map((share) => quantile(ratios, share).toFixed(2));
    return [name, Math.round(median(each)), each === ours ? "" : `${middle} (${least} to ${most})`];
  });
  printTable(title, ["Server", "Shots a second", "Ours ÷ this: median (range)"], rows);
}

export async function againstPeers(): Promise<void> {
  const api = await launch("api");
  const stores = [["memory"], ["file", scratchFolder()]];
  if (process.env.BENCH_POSTGRES) stores.push(["postgres", process.env.BENCH_POSTGRES]);
  const peers = [];
  const contenders: Contenders = {
    "battleship-api": () => apiMatch(api.url, "socket"),
  };
  for (const store of stores) {
    const peer = await launchPeer(...store);
    peers.push(peer);
    contenders[`boardgame.io, ${store[0]}`] = () => peerMatch(peer.url);
  }
  await race(`${GAMES} games at once, by socket`, contenders);
  await Promise.all([api, ...peers].map((server) => server.stop()));
}

export async function againstFloor(transport: Transport): Promise<void> {
  const [api, floor] = [await launch("api"), await launch("floor")];
  await race(`${GAMES} games at once, by ${transport}`, {
    "battleship-api": () => apiMatch(api.url, transport),
    floor: () => floorMatch(floor.url, transport),
  });
  await Promise.all([api.stop(), floor.stop()]);
}
