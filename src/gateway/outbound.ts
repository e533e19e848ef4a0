import { operatorSettings } from "../platform/operator.ts";
import { matchPushHost } from "../platform/push-hosts.ts";
import { matchWebhookHost } from "../platform/webhook-hosts.ts";
import type { GatewayEnv } from "./env.ts";

/**
 * Every request that the Worker or an object sends comes here, so it reaches `WEBHOOK_HOSTS` or a push service.
 * The runtime checks the address that it connects to, so a name that fits a pattern cannot lead into a private network.
 */
export const outbound = {
  fetch(request, env): Promise<Response> {
    const [url, { webhookHosts }] = [new URL(request.url), operatorSettings(env)];
    const match = matchWebhookHost(url, webhookHosts) ?? matchPushHost(url, webhookHosts);
    if (!match) throw new Error("WEBHOOK_HOSTS does not allow this request.");
    return (match === "exact" ? env.ANY_NETWORK : env.PUBLIC_NETWORK).fetch(request);
  },
} satisfies ExportedHandler<GatewayEnv>;
