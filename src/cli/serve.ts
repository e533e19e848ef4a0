import { once } from "node:events";
import { mkdirSync } from "node:fs";
import { createServer } from "node:net";
import { resolve } from "node:path";
import { Battleship } from "../client/index.ts";
import type { ServeOptions } from "./options.ts";
import { startServer } from "./server.ts";

/** Returns once the server is up. It then runs until the process is stopped. */
export async function serve({ port, data }: ServeOptions): Promise<void> {
  await checkPortIsFree(port);
  const folder = resolve(data);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const server = await startServer({ port, data: folder, settings: process.env });
  // This fails, naming the cause, if a setting cannot be read.
  await new Battleship({ url: server.url, retries: 0 }).health();
  console.log(`Battleship is at ${server.url}\nGames are kept in ${folder}\nPress Ctrl-C to stop.`);
}

/** The runtime's own message for a busy port is a stack trace. */
async function checkPortIsFree(port: number): Promise<void> {
  const probe = createServer().listen(port, "127.0.0.1");
  await once(probe, "listening").catch(({ code }: NodeJS.ErrnoException) => {
    throw new Error(
      `Port ${port} is ${code === "EADDRINUSE" ? "in use" : "not available"}. Choose another with --port.`,
    );
  });
  await once(probe.close(), "close");
}
