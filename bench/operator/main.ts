import { runParts } from "../figures.ts";
import { backups } from "./backups.ts";
import { creation, pages, rows, webhookRate } from "./directory.ts";

process.setMaxListeners(0);

await runParts({ rows, creation, pages, webhook: webhookRate, backups });
process.exit(0);
