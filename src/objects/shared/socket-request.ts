// A socket cannot travel by RPC, so the Worker asks an object for one with a request.
import { accept } from "../../domain/result.ts";
import type { CallResult, Failure } from "../../protocol/problems.ts";

export interface SocketRequest {
  readonly token?: string;
  readonly after?: number;
  /** Where the client found the API, for the links in problems. */
  readonly origin: string;
  readonly offersSubprotocol: boolean;
  readonly lean?: boolean;
  readonly presence?: boolean;
  /** When the key that opens it expires. It is sent nothing after that. */
  readonly expiresAt?: number;
  /** It is the Worker's own socket, which it holds while a long poll waits for a version above `after`. */
  readonly isPoll?: boolean;
}

/** It carries a token, and Cloudflare's logs hide a header's value only if its name has such a word as "auth". */
const HEADER = "Socket-Auth";

export async function requestSocket(
  object: Pick<Fetcher, "fetch">,
  wanted: SocketRequest,
): Promise<CallResult<Response>> {
  const headers = { Upgrade: "websocket", [HEADER]: encodeURIComponent(JSON.stringify(wanted)) };
  const response = await object.fetch("https://object/", { headers });
  return response.webSocket || response.ok ? accept(response) : response.json<Failure>();
}

export function readSocketRequest({ headers }: Request): SocketRequest {
  return JSON.parse(decodeURIComponent(headers.get(HEADER) ?? ""));
}

export function answerSocketRequest(upgrade: CallResult<Response>): Response {
  return upgrade.ok ? upgrade.value : Response.json(upgrade, { status: 400 });
}
