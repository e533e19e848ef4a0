import type { Env } from "../objects/env.ts";

/** One request, and where it found the API. */
export interface Exchange {
  readonly request: Request;
  readonly env: Env;
  /** The path that the API is mounted under, or "". */
  readonly prefix: string;
}

export type Headers = Readonly<Record<string, string>>;

export type ReplyBody = string | Uint8Array<ArrayBuffer>;

export function ownOrigin({ request }: Exchange): string {
  return new URL(request.url).origin;
}

/** The address that `/v1` follows. */
export function baseOf(exchange: Exchange): string {
  return ownOrigin(exchange) + exchange.prefix;
}
