import type { GatewayEnv } from "./env.ts";

/** Counts in fixed windows. Each starts empty, so memory holds only one window's clients. */
export function rateLimit({ limit, period }: GatewayEnv["RATE"]): RateLimit {
  const counts = new Map<string, number>();
  let windowEnd = 0;
  return {
    async limit({ key }) {
      if (Date.now() >= windowEnd) {
        counts.clear();
        windowEnd = Date.now() + period * 1000;
      }
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      return { success: count <= limit };
    },
  };
}
