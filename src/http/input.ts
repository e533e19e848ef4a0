import type * as z from "zod";
import { accept, refuse } from "../domain/result.ts";
import { parseJson, TOO_LARGE } from "../protocol/json.ts";
import { MAX_BODY_BYTES } from "../protocol/limits.ts";
import type { Outcome } from "../protocol/problems.ts";
import { validate, validateParameter } from "../protocol/validate.ts";
import type { Context } from "./context.ts";

const MAX_DISCARDED_BYTES = 1024 * 1024;
const MAX_DISCARDING_MS = 250;

const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });

/** The body is JSON whatever its `Content-Type` says, so that a bare `curl -d` works. */
export async function readBody<T>(c: Context, schema: z.ZodType<T>): Promise<Outcome<T>> {
  let text: string;
  try {
    const bytes = await readBytes(c.req.raw);
    if (!bytes) return TOO_LARGE;
    text = utf8.decode(bytes);
  } catch {
    return refuse("invalid_json", "The body could not be read. Send all of it, as JSON in UTF-8.");
  }
  const json = parseJson(text);
  return json.ok ? validate(schema, json.value) : json;
}

/** `null` past the limit. A body is read to its end or not at all: stopping halfway breaks the next local request. */
async function readBytes(request: Request): Promise<Uint8Array | null> {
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

/**
 * A local runtime drops a connection whose body went unread, and with it the client's next request.
 * So a refused body is drained, unless that would hold up the refusal.
 */
export async function discardBody({ body, headers }: Request): Promise<void> {
  if (!body || Number(headers.get("Content-Length")) > MAX_DISCARDED_BYTES) return;
  await Promise.race([body.pipeTo(new WritableStream()).catch(() => {}), scheduler.wait(MAX_DISCARDING_MS)]);
}

export function readKey(c: Context, schema: z.ZodType<string>): Outcome<string | undefined> {
  const key = c.req.header("Idempotency-Key");
  return key === undefined ? accept(undefined) : validateParameter("The Idempotency-Key header", schema, key);
}

export function readQuery<T>(c: Context, name: string, schema: z.ZodType<T>): Outcome<T | undefined> {
  const value = c.req.query(name);
  return value === undefined ? accept(undefined) : validateParameter(`The query parameter "${name}"`, schema, value);
}

/** A header that holds no bearer token gives one that fits no seat, so that it is a 401 and not a spectator. */
export function readToken(c: Context): string | undefined {
  const header = c.req.header("Authorization");
  return header === undefined ? undefined : (/^Bearer\s+(.*)$/i.exec(header)?.[1] ?? "");
}
