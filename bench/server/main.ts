import { runParts } from "../figures.ts";
import { clientTransports } from "./client.ts";
import { costs } from "./costs.ts";
import { liveGames, spectatorMemory, spectators } from "./crowds.ts";
import { creation, uniformity } from "./fleets.ts";
import { frontCpu } from "./front-cpu.ts";
import { hall } from "./hall.ts";
import { lateShots, waking } from "./long-games.ts";
import { boards, coldMoves, refusals, startUp } from "./overheads.ts";
import { ladderStorage, ratingDelay, rowsRead } from "./players.ts";
import { parDelay, puzzleCosts } from "./puzzles.ts";
import { quickMatches } from "./quick-matches.ts";
import { againstFloor, againstFloorInWrangler, againstPeers } from "./throughput.ts";
import { tournamentRate, wholeClass } from "./tournaments.ts";
import { webhookDelay, webhookRows } from "./webhooks.ts";
import { writes } from "./writes.ts";

// A lost update would otherwise leave a part waiting for ever.
const TIME_LIMIT_MS = 60 * 60_000;
setTimeout(() => {
  throw new Error("The benchmark ran out of time.");
}, TIME_LIMIT_MS);
process.setMaxListeners(0);

await runParts({
  socket: () => againstFloor("socket"),
  lean: () => againstFloor("lean socket"),
  plain: againstFloorInWrangler,
  http: () => againstFloor("HTTP"),
  peers: againstPeers,
  client: clientTransports,
  writes,
  costs,
  "webhook-rows": webhookRows,
  "webhook-delay": webhookDelay,
  boards,
  reads: rowsRead,
  ratings: ratingDelay,
  ladder: ladderStorage,
  puzzle: puzzleCosts,
  par: parDelay,
  tournament: tournamentRate,
  class: wholeClass,
  matches: quickMatches,
  hall,
  late: lateShots,
  waking,
  spectators,
  memory: spectatorMemory,
  games: liveGames,
  front: frontCpu,
  refusals,
  creation,
  uniform: uniformity,
  startup: startUp,
  cold: coldMoves,
});
process.exit(0);
