import { millisecondsFor, printRatios, times } from "../figures.ts";
import { apiMatch, floorMatch, playShots, type RacedMatch, SHOTS_PER_MATCH, type Transport } from "./matches.ts";
import { launchPeer, peerMatch } from "./peer.ts";
import { launch, launchInWrangler, scratchFolder } from "./runtime.ts";

const GAMES = 16;
const ROUNDS = 9;

type Contenders = Record<string, () => Promise<RacedMatch>>;

async function shotsPerSecond(open: () => Promise<RacedMatch>): Promise<number> {
  const matches = await Promise.all(times(GAMES, open));
  const ms = await millisecondsFor(() => Promise.all(matches.map((match) => playShots(match, 0, SHOTS_PER_MATCH))));
  await Promise.all(matches.map((match) => match.finish(SHOTS_PER_MATCH)));
  return (GAMES * SHOTS_PER_MATCH * 1000) / ms;
}

/** The first contender is ours. */
function race(title: string, contenders: Contenders): Promise<void> {
  const rates = Object.entries(contenders).map(([name, open]) => [name, () => shotsPerSecond(open)]);
  return printRatios(`Shots a second in ${title}`, ROUNDS, Object.fromEntries(rates));
}

export async function againstPeers(): Promise<void> {
  const api = await launch("api");
  const stores = [["memory"], ["file", scratchFolder()]];
  if (process.env.BENCH_POSTGRES) stores.push(["postgres", process.env.BENCH_POSTGRES]);
  const peers = [];
  const contenders: Contenders = {
    "battleship-api, lean": () => apiMatch(api.url, "lean socket"),
    "battleship-api, whole views": () => apiMatch(api.url, "socket"),
  };
  for (const store of stores) {
    const peer = await launchPeer(...store);
    peers.push(peer);
    contenders[`boardgame.io, ${store[0]}`] = () => peerMatch(peer.url);
  }
  await race(`${GAMES} games at once, by socket`, contenders);
  await Promise.all([api, ...peers].map((server) => server.stop()));
}

export async function againstFloorInWrangler(): Promise<void> {
  const [api, floor] = [await launchInWrangler("api"), await launchInWrangler("floor")];
  await race(`${GAMES} games at once, by plain socket under npm start`, {
    "battleship-api": () => apiMatch(api.url, "plain socket"),
    floor: () => floorMatch(floor.url, "plain socket"),
  });
  await Promise.all([api.stop(), floor.stop()]);
}

export async function againstFloor(transport: Transport): Promise<void> {
  const [api, floor] = [await launch("api"), await launch("floor")];
  const { game } = await (await fetch((await apiMatch(api.url, transport)).path)).json();
  const contenders: Contenders = {
    "battleship-api": () => apiMatch(api.url, transport),
    floor: () => floorMatch(floor.url, transport),
  };
  if (transport === "lean socket") contenders["battleship-api, whole views"] = () => apiMatch(api.url, "socket");
  else contenders["floor, sending a ready-made view"] = () => floorMatch(floor.url, transport, JSON.stringify(game));
  const baseline = process.env.BENCH_BASELINE && transport !== "lean socket" ? await launch("baseline") : null;
  if (baseline) contenders.baseline = () => apiMatch(baseline.url, transport);
  await race(`${GAMES} games at once, by ${transport}`, contenders);
  await Promise.all([api.stop(), floor.stop(), baseline?.stop()]);
}
