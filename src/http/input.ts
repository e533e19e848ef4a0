import type * as z from "zod";
import { accept, refuse } from "../domain/result.ts";
import { parseJson, TOO_LARGE } from "../protocol/json.ts";
import { MAX_BODY_BYTES } from "../protocol/limits.ts";
import type { CallResult } from "../protocol/problems.ts";
import { SUBPROTOCOL } from "../protocol/socket-codes.ts";
import { validate, validateParameter } from "../protocol/validate.ts";

const TOKEN_PREFIX = "bearer.";

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** The body is JSON whatever its `Content-Type` says, so that a bare `curl -d` works. */
export async function readBody<T>(request: Request, schema: z.ZodType<T>): Promise<CallResult<T>> {
  let text: string;
  try {
    const bytes = await readBytes(request);
    if (!bytes) return TOO_LARGE;
    text = utf8.decode(bytes);
  } catch {
    return refuse("invalid_json", "The body could not be read. Send all of it, as JSON in UTF-8.");
  }
  const json = parseJson(text);
  return json.ok ? validate(schema, json.value) : json;
}

/** `null` past the limit. A body is read to its end or not at all: stopping halfway breaks the next local request. */
export async function readBytes(request: Request): Promise<Uint8Array | null> {
  const declared = request.headers.get("Content-Length");
  if (Number(declared) > MAX_BODY_BYTES) return null;
  if (declared !== null) {
    const bytes = await request.bytes();
    return bytes.length > MAX_BODY_BYTES ? null : bytes;
  }
  const kept = new Uint8Array(MAX_BODY_BYTES);
  let length = 0;
  for await (const chunk of request.body ?? []) {
    if (length + chunk.length <= MAX_BODY_BYTES) kept.set(chunk, length);
    length += chunk.length;
  }
  return length > MAX_BODY_BYTES ? null : kept.subarray(0, length);
}

export function readIdempotencyKey({ headers }: Request, schema: z.ZodType<string>): CallResult<string | undefined> {
  const key = headers.get("Idempotency-Key");
  return key === null ? accept(undefined) : validateParameter("The Idempotency-Key header", schema, key);
}

/** Parameters that the route does not know are ignored: caches and trackers add their own. */
export function readQuery({ url }: Request, schemas: Readonly<Record<string, z.ZodType>>): CallResult<object> {
  const given = new URL(url).searchParams;
  const query: Record<string, unknown> = {};
  for (const [name, schema] of Object.entries(schemas)) {
    if (!given.has(name)) continue;
    const value = validateParameter(`The query parameter "${name}"`, schema, given.get(name));
    if (!value.ok) return value;
    query[name] = value.value;
  }
  return accept(query);
}

/** A header that holds no bearer token gives one that fits no seat, so that it is a 401 and not a spectator. */
export function readToken({ headers }: Request): string | undefined {
  const header = headers.get("Authorization");
  return header === null ? undefined : (/^Bearer\s+(.*)$/i.exec(header)?.[1] ?? "");
}

/** A browser cannot set a socket's headers, so it offers its token as a subprotocol. */
export function readOffers({ headers }: Request): { token: string | undefined; offersSubprotocol: boolean } {
  const offers = (headers.get("Sec-WebSocket-Protocol") ?? "").split(",").map((offer) => offer.trim());
  const token = offers.find((offer) => offer.startsWith(TOKEN_PREFIX))?.slice(TOKEN_PREFIX.length);
  return { token, offersSubprotocol: offers.includes(SUBPROTOCOL) };
}
