import { isIP } from "node:net";
import type { Command } from "commander";
import { quote } from "../../domain/format/text.ts";
import { parseUrl, UsageError, wholeNumber } from "../arguments.ts";
import { serve } from "./serve.ts";

export function addServe(program: Command): void {
  program
    .command("serve")
    .summary("Run the API and the pages on this machine")
    .description(
      "Runs the API and the pages on this machine. The operator's settings, such as CREATE_KEY and ADMIN_KEY, are read from the environment.",
    )
    .option("--port <N>", "The port, or 0 for any free one", wholeNumber("--port", 0, 65_535), 8787)
    .option("--data <DIR>", "The folder that games are kept in", ".battleship")
    .option(
      "--host <ADDRESS>",
      "The address to listen on. 0.0.0.0 opens the server to the network",
      parseAddress,
      "127.0.0.1",
    )
    .option("--public-url <URL>", "The address that people use, behind a proxy", parseOrigin)
    .option("--trust-proxy <ADDRESS>", "A proxy whose X-Forwarded-For names the client. May be repeated", addProxies)
    .option("--log", "Print a line for each request")
    .action(serve);
}

function parseAddress(input: string): string {
  const address = input
    .trim()
    .toLowerCase()
    .replace(/^\[(.*)\]$/, "$1");
  if (address === "localhost") return "127.0.0.1";
  if (isIP(address)) return address;
  throw new UsageError(`${quote(input)} is not an IP address, such as 127.0.0.1.`);
}

function addProxies(input: string, earlier: readonly string[] = []): string[] {
  return [...earlier, ...input.split(",").map(parseAddress)];
}

function parseOrigin(input: string): string {
  const { origin, pathname } = parseUrl("--public-url", input);
  if (pathname === "/") return origin;
  throw new UsageError("--public-url takes an address without a path, since the pages are served from the root.");
}
