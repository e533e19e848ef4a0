// The way in to the MCP server of src/mcp: what the Worker checks of any request, and then the library.
// The library is loaded with the Worker, since that time does not count towards any request's limit on CPU.
import { refuse } from "../../domain/result.ts";
import { answerMcp } from "../../mcp/server.ts";
import { operatorSettings } from "../../platform/operator.ts";
import { TOO_LARGE } from "../../protocol/json.ts";
import { corsHeaders } from "../cors.ts";
import { baseOf, type Exchange, ownOrigin } from "../exchange.ts";
import { readBytes, readToken } from "../input.ts";
import { problem } from "../respond.ts";

/** `serveApi` answers a request to any other route. The tools play through it, as any caller of the API does. */
export async function serveMcp(
  exchange: Exchange,
  serveApi: (request: Request) => Promise<Response>,
): Promise<Response> {
  const { request } = exchange;
  const { namedOrigins, maxWaitSeconds } = operatorSettings(exchange.env);
  // The protocol asks for this check on every request, and its library leaves it to us. "*" is not enough for it.
  const origin = request.headers.get("Origin");
  if (origin !== null && origin !== ownOrigin(exchange) && !namedOrigins.has(origin))
    return problem(
      exchange,
      refuse("not_allowed", "MCP takes a page's requests only if ALLOWED_ORIGINS names its origin."),
    );
  const body = await readBytes(request);
  if (!body) return problem(exchange, TOO_LARGE);

  const answer = await answerMcp(new Request(request, { body }), {
    url: baseOf(exchange),
    bearer: readToken(request),
    maxWaitSeconds,
    // A refusal such as the rate limit's is for the agent to read, and not to be waited out here.
    retries: 0,
    // Each call keeps the caller's address and place, which the rate limit and quick matches go by.
    fetch(url, init) {
      const call = new Request(url, { ...init, cf: request.cf });
      for (const name of ["CF-Connecting-IP", "CF-Worker"]) {
        const value = request.headers.get(name);
        if (value) call.headers.set(name, value);
      }
      return serveApi(call);
    },
  });
  const response = new Response(answer.body, answer);
  for (const [name, value] of Object.entries({ "Cache-Control": "no-store", ...corsHeaders(exchange) }))
    response.headers.set(name, value);
  return response;
}
