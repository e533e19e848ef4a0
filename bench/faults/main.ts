import { runParts } from "../figures.ts";
import { Serve } from "../serve.ts";
import { killDuringBackups } from "./backups.ts";
import { killDuringPuzzle } from "./puzzle.ts";
import { killDuringRatings } from "./ratings.ts";
import { killDuringResults } from "./results.ts";
import { killDuringShots } from "./shots.ts";
import { killDuringKnockout, killDuringTournament } from "./tournament.ts";
import { killDuringWebhooks } from "./webhooks.ts";

// A tournament that stuck would otherwise be waited on for ever.
setTimeout(() => {
  throw new Error("The run did not finish.");
}, 20 * 60_000);
process.setMaxListeners(0);

const server = new Serve();
const url = await server.start();
const check = (part: (server: Serve, url: string) => Promise<boolean>) => async (): Promise<void> => {
  if (!(await part(server, url))) process.exitCode = 1;
};
await runParts({
  shots: check(killDuringShots),
  ratings: check(killDuringRatings),
  tournament: check(killDuringTournament),
  knockout: check(killDuringKnockout),
  puzzle: check(killDuringPuzzle),
  webhooks: check(killDuringWebhooks),
  results: check(killDuringResults),
  backups: check(killDuringBackups),
});
process.exit();
