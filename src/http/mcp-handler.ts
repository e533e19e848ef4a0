// The way in to the MCP server of src/mcp: what the Worker checks of any request, and then the library, loaded late.
import { refuse } from "../domain/result.ts";
import { operatorSettings } from "../platform/operator.ts";
import { TOO_LARGE } from "../protocol/json.ts";
import { corsHeaders, isOriginAllowed } from "./cors.ts";
import { baseOf, type Exchange } from "./exchange.ts";
import { readBytes, readToken } from "./input.ts";
import { problem } from "./respond.ts";

/** `serveApi` answers a request to any other route. The tools play through it, as any caller of the API does. */
export async function serveMcp(
  exchange: Exchange,
  serveApi: (request: Request) => Promise<Response>,
): Promise<Response> {
  const { request } = exchange;
  // The protocol asks for this check on every request, and its library leaves it to us.
  if (!isOriginAllowed(exchange))
    return problem(exchange, refuse("not_allowed", "This server takes no MCP requests from your origin."));
  const body = await readBytes(request);
  if (!body) return problem(exchange, TOO_LARGE);

  // The library is slow to start, so a Worker that serves no agent never runs it.
  const { answerMcp } = await import("../mcp/server.ts");
  const answer = await answerMcp(new Request(request, { body }), {
    url: baseOf(exchange),
    bearer: readToken(request),
    maxWaitSeconds: operatorSettings(exchange.env).maxWaitSeconds,
    // Each call keeps the caller's address and place, which the rate limit and quick matches go by.
    fetch(url, init) {
      const call = new Request(url, { ...init, cf: request.cf });
      const address = request.headers.get("CF-Connecting-IP");
      if (address) call.headers.set("CF-Connecting-IP", address);
      return serveApi(call);
    },
  });
  const response = new Response(answer.body, answer);
  for (const [name, value] of Object.entries({ "Cache-Control": "no-store", ...corsHeaders(exchange) }))
    response.headers.set(name, value);
  return response;
}
