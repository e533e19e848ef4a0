import { Battleship, type BattleshipError, type ClientOptions, type ServerReply } from "../client/node.ts";
import { VERSION } from "../protocol/generated.ts";
import { throughProxy } from "./proxy.ts";

/** How every command reaches a server. A person is waiting, so it gives up sooner than the client would. */
export function clientOptions(url: string): ClientOptions {
  return { url, createKey: process.env.CREATE_KEY, retries: 3, maxRetrySeconds: 5, ...throughProxy(new URL(url)) };
}

export function connect(url: string, options?: Partial<ClientOptions>): Battleship {
  return new Battleship({ ...clientOptions(url), ...options });
}

/** What a server offers. It throws for a server of an earlier release, whose replies lack what this one reads. */
export async function checkServer(url: string): Promise<ServerReply> {
  const server = await connect(url).server();
  const releaseOf = (version: string): string => version.split(".", 2).join(".");
  const [theirs, ours] = [releaseOf(server.version), releaseOf(VERSION)];
  if (theirs.localeCompare(ours, "en", { numeric: true }) >= 0) return server;
  throw new Error(
    `${url} runs release ${theirs} and this command is ${ours}, so upgrade it or use battleship-api@${theirs}.`,
  );
}

/** What a command that waits an outage out says meanwhile. */
export function describeOutage(error?: BattleshipError): string {
  return `${error?.code === "allowance_spent" ? error.message : "The connection is lost."} Trying again…`;
}
