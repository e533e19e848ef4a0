// The Model Context Protocol server, through which a language model plays. It keeps no session.
//
//   server.ts      joins the official library to the tools
//   tools.ts       the tools: what each takes, and the routes that it calls
//   api.ts         calls to those routes, for one caller and for one seat
//   arguments.ts   reading those arguments as models really send them
//   answers.ts     a game in words, for a reader who has seen no docs
//   reports.ts     its end, its review and a player's list, in the same way
//
// The tools hold no rules. Each is a few ordinary requests to the API, made inside the Worker or by `battleship mcp`.
import {
  createMcpHandler,
  isLegacyRequest,
  McpServer,
  type StandardSchemaWithJSON,
  WebStandardStreamableHTTPServerTransport,
} from "@modelcontextprotocol/server";
import { BattleshipError } from "../client/transport/error.ts";
import { VERSION } from "../protocol/generated.ts";
import type { Caller } from "./api.ts";
import { INSTRUCTIONS, TOOLS, type Tool } from "./tools.ts";

/** Every answer is one message, so it is sent as JSON, which every client can read. */
export async function answerMcp(request: Request, caller: Caller): Promise<Response> {
  // The library refuses a client that does not take a stream of events as well.
  request.headers.set("Accept", "application/json, text/event-stream");
  // With no room for subscriptions, no request can hold a stream open: the list of tools never changes anyway.
  if (!(await isLegacyRequest(request)))
    return createMcpHandler(() => serverFor(caller), { maxSubscriptions: 0 }).fetch(request);
  // For the revisions before 2026, that handler would always answer with a stream.
  const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
  await serverFor(caller).connect(transport);
  return transport.handleRequest(request);
}

export function serverFor(caller: Caller): McpServer {
  const server = new McpServer(
    { name: "battleship", title: "Battleship", version: VERSION },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const [name, tool] of Object.entries(TOOLS)) {
    const { description, annotations } = tool;
    server.registerTool(name, { description, annotations, inputSchema: listed(tool) }, async (input) => {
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
