import { operatorSettings } from "../platform/operator.ts";
import { matchWebhookHost } from "../platform/webhook-hosts.ts";
import type { GatewayEnv } from "./env.ts";

/**
 * Every request that the Worker or an object sends comes here, so `WEBHOOK_HOSTS` is the only way out.
 * The runtime checks the address that it connects to, so a name that fits a pattern cannot lead into a private network.
 */
export const outbound = {
  fetch(request, env): Promise<Response> {
    const match = matchWebhookHost(new URL(request.url), operatorSettings(env).webhookHosts);
    if (!match) throw new Error("WEBHOOK_HOSTS does not allow this request.");
    return (match === "exact" ? env.ANY_NETWORK : env.PUBLIC_NETWORK).fetch(request);
  },
} satisfies ExportedHandler<GatewayEnv>;
