#!/usr/bin/env node
import { readFileSync } from "node:fs";
import { WebSocket } from "ws";
import { escapeUnprintable, quote } from "../domain/text.ts";
import { parsePlayOptions, parseServeOptions, UsageError } from "./options.ts";
import { play } from "./play.ts";
import { serve } from "./serve.ts";
import { USAGE } from "./usage.ts";

async function main(args: string[]): Promise<void> {
  const [command = "help", ...rest] = args;
  if (command === "help" || args.includes("--help") || args.includes("-h")) return console.log(USAGE);
  if (command === "--version" || command === "-v") {
    return console.log(JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8")).version);
  }
  if (command === "serve") return serve(parseServeOptions(rest));
  if (command !== "play") throw new UsageError(`There is no command ${quote(command)}. Use play or serve.`);
  await play(parsePlayOptions(rest));
  exit(0);
}

/** Input and sockets are still open, so the process is ended, once its output has drained. */
function exit(code: number): void {
  process.stdout.write("", () => process.exit(code));
}

// Node 20 has no WebSocket, and the long polls that stand in for one keep a room awake and billed.
if (!("WebSocket" in globalThis)) Object.assign(globalThis, { WebSocket });
// A reader that has seen enough, like `head`, is no error.
process.stdout.on("error", () => process.exit(0));

main(process.argv.slice(2)).catch((error: NodeJS.ErrnoException) => {
  const isUsage = error instanceof UsageError || String(error.code).startsWith("ERR_PARSE_ARGS");
  console.error(`battleship: ${escapeUnprintable(error.message.replaceAll("\n", " "))}`);
  if (isUsage) console.error("Try battleship --help.");
  exit(isUsage ? 2 : 1);
});
