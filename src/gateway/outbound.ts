import type { GatewayEnv } from "./env.ts";

/** Every request that the Worker sends comes here. Only a host that the operator named may have a private address. */
export const outbound = {
  fetch(request, env): Promise<Response> {
    const isNamed = String(env.WEBHOOK_HOSTS ?? "")
      .split(/[\s,]+/)
      .includes(new URL(request.url).hostname);
    return (isNamed ? env.ANY_NETWORK : env.PUBLIC_NETWORK).fetch(request);
  },
} satisfies ExportedHandler<GatewayEnv & { WEBHOOK_HOSTS?: string }>;
