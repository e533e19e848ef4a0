import { once } from "node:events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Command } from "commander";
import { serverFor } from "../../mcp/server.ts";
import { parseServer } from "../arguments.ts";
import { clientOptions } from "../connect.ts";
import { startPrivateServer } from "../serve/private-server.ts";
import { stopSignal } from "../signals.ts";

/** A desktop client gives up on a tool after a minute or so. The server may set a shorter limit of its own. */
const MAX_WAIT_SECONDS = 25;

export function addMcp(program: Command): void {
  program
    .command("mcp")
    .summary("Give a desktop agent the game's tools")
    .description(
      "Speaks the Model Context Protocol on standard input and output. It plays as the player whose key is in BATTLESHIP_KEY, if there is one. Without --url, it starts a private server of its own.",
    )
    .option("--url <URL>", "The server to play on", parseServer)
    .action(serveTools);
}

async function serveTools(flags: { readonly url?: string }): Promise<void> {
  const server = flags.url ? undefined : await startPrivateServer();
  const url = flags.url ?? String(server?.url);
  const client = clientOptions(url);
  // A private server is new, so it knows no key.
  const bearer = server ? undefined : process.env.BATTLESHIP_KEY?.trim() || client.createKey;
  const connection = serveStdio(() => serverFor({ ...client, url, bearer, maxWaitSeconds: MAX_WAIT_SECONDS }));
  await Promise.race([once(process.stdin, "end"), stopSignal()]);
  await connection.close();
  await server?.stop();
}
