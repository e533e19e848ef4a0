import type * as z from "zod";
import { isRecord } from "../domain/input/guards.ts";
import { accept, refuse } from "../domain/result.ts";
import { fields, oneOf, optional } from "./fields.ts";
import { parseJson, TOO_LARGE } from "./json.ts";
import { MAX_BODY_BYTES } from "./limits.ts";
import type { CallResult } from "./problems.ts";
import { type Action, anyIdempotencyKey, deployBody, emptyBody, fireBody, sayBody } from "./requests.ts";
import { validate } from "./validate.ts";

/** Apart from its envelope, a message is the body of the matching HTTP request. */
const BODIES: Readonly<Record<string, z.ZodType<object>>> = {
  fire: fireBody,
  deploy: deployBody,
  say: sayBody,
  concede: emptyBody,
};

const envelope = fields({ type: oneOf(Object.keys(BODIES)), key: optional(anyIdempotencyKey) });

/**
 * A single shot as our own clients write it, which is nearly every message. This pattern reads it much faster than
 * the checks of JSON and the schemas do. Any message that does not fit goes through those.
 */
const PLAIN_SHOT =
  /^\{"type":"fire",(?:"at":"(\w{2,3})"|"salvo":\["(\w{2,3})"\]),"key":"([\w-]{1,128})","id":(0|[1-9]\d{0,8})\}$/;

export interface SocketCommand {
  /** Only echoed. */
  readonly id: unknown;
  readonly command: CallResult<{ readonly action: Action; readonly idempotencyKey?: string }>;
}

export function parseMessage(data: string | ArrayBuffer): SocketCommand {
  const plain = typeof data === "string" && PLAIN_SHOT.exec(data);
  if (plain) {
    const [, at, inSalvo, idempotencyKey, id] = plain;
    const action: Action = { type: "fire", at, salvo: inSalvo ? [inSalvo] : undefined };
    return { id: Number(id), command: accept({ action, idempotencyKey }) };
  }
  const json = decode(data);
  if (!json.ok) return { id: null, command: json };
  if (!isRecord(json.value))
    return { id: null, command: refuse("invalid_request", "A message must be a JSON object.") };
  const { id = null, type, key, ...rest } = json.value;
  const head = validate(envelope, { type, key });
  if (!head.ok) return { id, command: head };
  const body = validate(BODIES[head.value.type], rest);
  if (!body.ok) return { id, command: body };
  const action = { type: head.value.type, ...body.value } as Action;
  return { id, command: accept({ action, idempotencyKey: head.value.key }) };
}

function decode(data: string | ArrayBuffer): CallResult<unknown> {
  if (isTooLarge(data)) return TOO_LARGE;
  return typeof data === "string"
    ? parseJson(data)
    : refuse("invalid_json", "Send JSON in a text frame, not a binary one.");
}

function isTooLarge(data: string | ArrayBuffer): boolean {
  if (typeof data !== "string") return data.byteLength > MAX_BODY_BYTES;
  // One UTF-16 unit is one to three bytes, so most messages need no encoding.
  if (data.length * 3 <= MAX_BODY_BYTES) return false;
  return data.length > MAX_BODY_BYTES || new TextEncoder().encode(data).length > MAX_BODY_BYTES;
}
