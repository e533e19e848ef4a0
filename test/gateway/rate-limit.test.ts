import { expect, onTestFinished, test, vi } from "vitest";
import { rateLimit } from "../../src/gateway/rate-limit.ts";

test("each client has its own count, which starts again when the window ends and not before", async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { limit } = rateLimit({ limit: 2, period: 60 });
  const tries = async (...keys) => (await Promise.all(keys.map((key) => limit({ key })))).map(({ success }) => success);
  for (let window = 0; window < 3; window++) {
    expect(await tries("ada", "ada", "ada", "bob")).toEqual([true, true, false, true]);
    vi.advanceTimersByTime(59_999);
    expect(await tries("ada")).toEqual([false]);
    vi.advanceTimersByTime(1);
  }
});
