import { runParts } from "../figures.ts";
import { liveGames, spectators } from "./crowds.ts";
import { lateShots, waking } from "./long-games.ts";
import { coldMoves, refusals, startUp } from "./overheads.ts";
import { againstFloor, againstPeers } from "./throughput.ts";
import { writes } from "./writes.ts";

// A lost update would otherwise leave a part waiting for ever.
const TIME_LIMIT_MS = 30 * 60_000;
setTimeout(() => {
  throw new Error("The benchmark ran out of time.");
}, TIME_LIMIT_MS);
process.setMaxListeners(0);

await runParts({
  socket: () => againstFloor("socket"),
  http: () => againstFloor("HTTP"),
  peers: againstPeers,
  writes,
  late: lateShots,
  waking,
  spectators,
  games: liveGames,
  refusals,
  startup: startUp,
  cold: coldMoves,
});
process.exit(0);
