// What the Worker and the objects share in order to send turn notices. The sending itself is in shared/push.ts.
import { decodeBase64Url } from "hono/utils/encode";
import { accept, refuse } from "../domain/result.ts";
import { operatorSettings } from "../platform/operator.ts";
import { matchPushHost } from "../platform/push-hosts.ts";
import { isDeviceKey, newPushKey, type PushKey } from "../platform/push-key.ts";
import type { CallResult } from "../protocol/problems.ts";
import type { PushDevice, PushRequest } from "../protocol/wire/push.ts";
import { hasDirectory, NO_DIRECTORY } from "./calls.ts";
import type { Env } from "./env.ts";
import { serverSecret } from "./policy.ts";

/** Checks a request to subscribe. It awaits, so the Worker does this before it calls the object that keeps the device. */
export async function deviceFrom(
  env: Env,
  request: Request,
  { endpoint, keys }: PushRequest,
): Promise<CallResult<PushDevice>> {
  if (!hasDirectory(env)) return NO_DIRECTORY;
  if (!isPushEndpoint(env, endpoint)) {
    const detail = `"endpoint" must be at a browser maker's push service by https, or at a host that this server's WEBHOOK_HOSTS lists exactly.`;
    return refuse("not_allowed", detail, "endpoint");
  }
  if (!(await isDeviceKey(decodeBase64Url(keys.p256dh))))
    return refuse("invalid_request", `"keys.p256dh" must be a public key on the curve P-256.`, "keys");
  // Push services refuse a contact that is not https.
  return accept({ endpoint, keys, contact: `https://${new URL(request.url).host}` });
}

export function isPushEndpoint(env: Env, endpoint: string): boolean {
  return matchPushHost(new URL(endpoint), operatorSettings(env).webhookHosts) !== null;
}

/** The server's key, which the first call makes. */
export async function pushKeyOf(env: Env): Promise<CallResult<PushKey>> {
  const json = await serverSecret(env, "push key", async () => JSON.stringify(await newPushKey()));
  return json.ok ? accept(JSON.parse(json.value)) : json;
}
