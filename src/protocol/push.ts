// The body that subscribes a browser to turn notices, for a seat or for a player.
import * as z from "zod";
import { fields, optional } from "./fields.ts";
import { MAX_WEBHOOK_URL_LENGTH } from "./limits.ts";
import { parseUrl } from "./url.ts";
import type { PushRequest } from "./wire/push.ts";

const ENDPOINT_ERROR = `must be the URL that the browser gave, of at most ${MAX_WEBHOOK_URL_LENGTH} characters`;

function isPlainUrl(text: string): boolean {
  const url = parseUrl(text);
  return url?.username === "" && url.password === "";
}

/** Browsers use the alphabet for URLs, but pages that encode the keys themselves often use the other, with padding. */
function base64(bytes: number): z.ZodType<string> {
  const error = `must be ${bytes} bytes in base64url`;
  return z
    .string(error)
    .regex(new RegExp(`^[\\w+/-]{${Math.ceil((bytes * 4) / 3)}}={0,2}$`), error)
    .overwrite((text) => text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
}

export const pushBody = fields({
  endpoint: z
    .string(ENDPOINT_ERROR)
    .trim()
    .max(MAX_WEBHOOK_URL_LENGTH, { error: ENDPOINT_ERROR, abort: true })
    .refine(isPlainUrl, ENDPOINT_ERROR)
    .describe("At a browser maker's push service, or at a host that the server's WEBHOOK_HOSTS lists exactly."),
  expirationTime: optional(z.number("must be a number")).describe("Browsers send it. It is not used."),
  keys: fields({ p256dh: base64(65), auth: base64(16) }),
}).meta({ id: "PushRequest" }) satisfies z.ZodType<PushRequest>;

/** Its keys are placeholders that are refused, since only a browser can make real ones. */
export const PUSH_EXAMPLE: PushRequest = {
  endpoint: "https://push.example.org/DEVICE",
  keys: { p256dh: "PUBLIC_KEY".padEnd(87, "_"), auth: "SECRET".padEnd(22, "_") },
};
