// The Model Context Protocol server, through which a language model plays. It keeps no session.
//
//   server.ts      joins the official library to the tools
//   tools.ts       the six tools: what each takes, and the routes that it calls
//   api.ts         calls to those routes, for one caller and for one seat
//   answers.ts     a game and a review in words, for a reader who has seen no docs
//
// The tools hold no rules. Each is a few ordinary requests to the API, made inside the Worker.
import { createMcpHandler, McpServer, type StandardSchemaWithJSON } from "@modelcontextprotocol/server";
import { BattleshipError } from "../client/transport/error.ts";
import { VERSION } from "../protocol/generated.ts";
import type { Caller } from "./api.ts";
import { INSTRUCTIONS, TOOLS, type Tool } from "./tools.ts";

export function answerMcp(request: Request, caller: Caller): Promise<Response> {
  // With no room for subscriptions, no request can hold a stream open: the list of tools never changes anyway.
  return createMcpHandler(() => serverFor(caller), { maxSubscriptions: 0 }).fetch(request);
}

function serverFor(caller: Caller): McpServer {
  const server = new McpServer(
    { name: "battleship", title: "Battleship", version: VERSION },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { title, description, annotations } = tool;
    server.registerTool(name, { title, description, annotations, inputSchema: listed(tool) }, async (input) => {
      try {
        return { content: [{ type: "text", text: await tool.run(input, caller) }] };
      } catch (error) {
        if (!(error instanceof BattleshipError)) throw error;
        return { content: [{ type: "text", text: error.message }], isError: true };
      }
    });
  }
  return server;
}

/**
 * Gives the library a tool's schema to list, but not to enforce. Tools check their own arguments, so that a refusal
 * has the API's wording and its leniency, and can show the board.
 */
function listed({ inputSchema }: Tool): StandardSchemaWithJSON {
  const jsonSchema = { input: () => inputSchema, output: () => inputSchema };
  return { "~standard": { version: 1, vendor: "battleship", validate: (value) => ({ value }), jsonSchema } };
}
