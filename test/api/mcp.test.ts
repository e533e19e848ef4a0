// The rest of the MCP server is tested with the official client, in test/mcp. That cannot choose a caller's address.
import { env } from "cloudflare:workers";
import { expect, test } from "vitest";
import worker from "./worker.ts";

test("a new game through MCP counts once against its caller's address, and is refused past the limit", async () => {
  const counted = [];
  const NEW_GAMES = { limit: async ({ key }) => ({ success: counted.push(key) < 2 }) };
  const newGame = async () => {
    const request = new Request("http://127.0.0.1/v1/mcp", {
      method: "POST",
      headers: {
        accept: "application/json, text/event-stream",
        "content-type": "application/json",
        "cf-connecting-ip": "203.0.113.7",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "new_game" } }),
    });
    return (await worker.fetch(request, { ...env, NEW_GAMES })).text();
  };
  expect(await newGame()).toContain("seat: ");
  expect(await newGame()).toMatch(/Too many new games.*"isError":true/);
  expect(counted).toEqual(["203.0.113.7", "203.0.113.7"]);
});
